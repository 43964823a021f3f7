module.exports = require("./mutate")("shared-host", "result.content.trimEnd()", "result.content.slice(0, 2000)");
