module.exports = require("./mutate")("mapping", "wait: !run_in_background", "wait: run_in_background === false");
