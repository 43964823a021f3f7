module.exports = require("./mutate")("pairer", "post.duration_ms ?? null", "post.duration_ms || null");
