module.exports = require("./mutate")("pairer", '"live-hooks"', '"live_hooks"');
