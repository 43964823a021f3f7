module.exports = require("./mutate")("guard", 'case "Bash"', 'case "bash"');
