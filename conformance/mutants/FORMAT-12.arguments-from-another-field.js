module.exports = require("./mutate")("format", "input: step.with", "input: step.args");
