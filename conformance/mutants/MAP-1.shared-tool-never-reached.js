module.exports = require("./mutate")("shared-host", "texts.length === 2", "false");
