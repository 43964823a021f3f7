module.exports = require("./mutate")("dialect", "{ stdout:", "{ stderr:");
