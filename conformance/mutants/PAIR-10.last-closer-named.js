module.exports = require("./mutate")("pairer", "isOpen(pair) && inSession", "!pair.post && inSession");
