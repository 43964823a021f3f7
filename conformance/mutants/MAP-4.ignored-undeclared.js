module.exports = require("./mutate")("shared-host", 'ignored: { toClaude: ["colour"] },', "");
