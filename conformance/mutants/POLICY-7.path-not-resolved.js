module.exports = require("./mutate")("guard", "posix.resolve(cwd, path)", "path");
