module.exports = require("./mutate")("dialect", '=== "allow"', '!== "deny"');
