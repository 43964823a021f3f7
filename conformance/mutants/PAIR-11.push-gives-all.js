module.exports = require("./mutate")("pairer", "[end(latest, event)]", "(end(latest, event), pairs)");
