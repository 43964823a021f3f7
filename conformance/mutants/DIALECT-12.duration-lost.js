module.exports = require("./mutate")("dialect", "ok: true,", "ok: true, durationMs: 40,");
