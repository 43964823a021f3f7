module.exports = require("./mutate")("mapping", "script: command,", "script: command?.slice(0, 65536),");
