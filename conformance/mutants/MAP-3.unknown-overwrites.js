module.exports = require("./mutate")("mapping", "...unknown, ...known", "...known, ...unknown");
