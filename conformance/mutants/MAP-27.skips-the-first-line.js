module.exports = require("./mutate")("mapping", "skip: offset && offset - 1", "skip: offset && offset + 1");
