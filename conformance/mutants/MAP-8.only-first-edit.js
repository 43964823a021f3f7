module.exports = require("./mutate")("pi", "all.map(", "all.slice(0, 1).map(");
