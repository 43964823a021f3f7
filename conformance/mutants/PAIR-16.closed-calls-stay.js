module.exports = require("./mutate")("pairer", "(pair.closed_by && !lossless)", "false");
