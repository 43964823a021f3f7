module.exports = require("./mutate")("pairer", "callOf(event, sharing)", "(sharing.find(isOpen) ?? last)");
