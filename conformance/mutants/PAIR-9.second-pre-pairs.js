module.exports = require("./mutate")("pairer", "if (latest && isOpen(latest)) return [];", "");
