module.exports = require("./mutate")("format", "gave: result.text", 'gave: result.text.split("\\n")[0]');
