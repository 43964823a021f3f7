module.exports = require("./mutate")("repair", "outline(mended) === outline(messages) ? messages : mended", "mended");
