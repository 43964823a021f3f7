module.exports = require("./mutate")("pairer", "latest && isOpen(latest)", "latest");
