module.exports = require("./mutate")("dialect", ", cwd: line.dir", "");
