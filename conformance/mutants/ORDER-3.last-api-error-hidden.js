module.exports = require("./mutate")("display", " || isVeryLast(index)", "");
