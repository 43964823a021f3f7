module.exports = require("./mutate")("lossless", ".slice(-run.length)", "");
