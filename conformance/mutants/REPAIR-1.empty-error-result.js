module.exports = require("./mutate")("repair", '"The outcome is unknown."', '""');
