module.exports = require("./mutate")("mapping", ", wait: !run_in_background", "");
