module.exports = require("./mutate")("pairer", "post: null,", "");
