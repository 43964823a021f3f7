module.exports = require("./mutate")("dialect", "return {};", 'return { stdout: \'{"verdict":"go"}\' };');
