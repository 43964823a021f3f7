module.exports = require("./mutate")("lossless", ' && String(entry.attachment?.type).startsWith("hook_")', "");
