module.exports = require("./mutate")("format", '{ results: "grouped" }', '{ results: "grouped", isTranscipt: true }');
