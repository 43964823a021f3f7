module.exports = require("./mutate")("format", "key: newId, ...stored,", "key: stored?.key ?? newId,");
