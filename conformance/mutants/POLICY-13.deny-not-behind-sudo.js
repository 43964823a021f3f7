module.exports = require("./mutate")("guard", "/\\bgit\\s+push\\b/", "/^git\\s+push\\b/");
