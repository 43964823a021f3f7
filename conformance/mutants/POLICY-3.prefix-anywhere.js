module.exports = require("./mutate")("policy", ".startsWith(", ".includes(");
