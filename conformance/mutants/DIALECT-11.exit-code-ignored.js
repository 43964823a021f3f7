module.exports = require("./mutate")("dialect", "ok: true,", "ok: true, exitCode: 0,");
