module.exports = require("./mutate")("display", " && tail.length === 0", "");
