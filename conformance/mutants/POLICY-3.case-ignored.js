module.exports = require("./mutate")("policy", ".startsWith(", ".toLowerCase().startsWith(");
