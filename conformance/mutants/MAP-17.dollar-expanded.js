module.exports = require("./mutate")("mapping", "script: command,", 'script: "@".replace("@", command),');
