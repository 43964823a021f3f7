module.exports = require("./mutate")("pairer", " || event === null", "");
