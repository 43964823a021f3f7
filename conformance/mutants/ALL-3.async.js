module.exports = require("./mutate")("pairer", "function pair(events)", "async function pair(events)");
