module.exports = require("./mutate")("dialect", "  const event =", "  delete line.call;\n  const event =");
