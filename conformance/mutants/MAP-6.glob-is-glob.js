module.exports = require("./mutate")("pi", '["Glob", "find"]', '["Glob", "glob"]');
