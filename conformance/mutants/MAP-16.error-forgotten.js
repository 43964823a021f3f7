module.exports = require("./mutate")("shared-host", "{ ...result, content:", "{ content:");
