module.exports = require("./mutate")("pairer", "event.agent_id === pre.agent_id", "true");
