module.exports = require("./mutate")("guard", "pwd)( |$)/", "pwd)( |$)/g");
