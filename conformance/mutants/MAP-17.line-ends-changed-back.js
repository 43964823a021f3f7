module.exports = require("./mutate")("mapping", "command: script,", 'command: script?.replaceAll("\\r\\n", "\\n"),');
