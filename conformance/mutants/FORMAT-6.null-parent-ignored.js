module.exports = require("./mutate")("format", "after: target", "after: target ?? entry.after");
