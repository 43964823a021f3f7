module.exports = require("./mutate")("format", "entries.map(", "entries.slice(0, 1).map(");
