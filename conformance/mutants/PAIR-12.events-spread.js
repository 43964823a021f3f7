module.exports = require("./mutate")("pairer", "events.forEach(", "Array.of(...events).forEach(");
