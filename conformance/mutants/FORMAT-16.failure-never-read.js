module.exports = require("./mutate")("format", ", isError: step.failed === true", "");
