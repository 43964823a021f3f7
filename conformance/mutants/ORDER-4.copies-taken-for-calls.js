module.exports = require("./mutate")("lossless", 'entry?.type === "assistant" && ', "");
