module.exports = require("./mutate")("mapping", "script: command,", "script: command?.normalize(),");
