module.exports = require("./mutate")("shared-host", "result.content.trimEnd()", "JSON.parse(result.content).text");
