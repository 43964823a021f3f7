module.exports = require("./mutate")("mapping", 'pages !== undefined && "pages is ignored"', "false");
