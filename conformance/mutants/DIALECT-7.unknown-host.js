module.exports = require("./mutate")("dialect", 'host: "pi"', 'host: "otter"');
