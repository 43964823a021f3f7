module.exports = require("./mutate")("lossless", '.startsWith("hook_")', '.startsWith("hook_success")');
