module.exports = require("./mutate")("mapping", 'claude: "Read"', 'claude: "Raed"');
