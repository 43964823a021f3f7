module.exports = require("./mutate")("dialect", "ok: true,", "ok: true, startedAt: 1000, endedAt: 1040,");
