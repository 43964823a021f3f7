module.exports = require("./mutate")("pairer", "latest && !latest.post ?", "latest ?");
