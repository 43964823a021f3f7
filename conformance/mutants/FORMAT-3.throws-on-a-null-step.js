module.exports = require("./mutate")("format", "step?.say", "step.say");
