module.exports = require("./mutate")("format", '["steps", index]', '["content", index]');
