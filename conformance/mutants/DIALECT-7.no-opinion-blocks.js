module.exports = require("./mutate")("dialect", "return {};", "return { exitCode: 2 };");
