module.exports = require("./mutate")("pairer", "other.session_id === event.session_id", "Boolean(other)");
