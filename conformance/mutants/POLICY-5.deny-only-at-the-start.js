module.exports = require("./mutate")("guard", "parts.some(isPush)", "isPush(parts[0])");
