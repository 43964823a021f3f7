module.exports = require("./mutate")("pairer", "if (!latest) early.push(event);", "");
