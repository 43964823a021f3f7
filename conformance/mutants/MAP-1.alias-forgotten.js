module.exports = require("./mutate")("mapping", " || one.aliases?.includes(call.name)", "");
