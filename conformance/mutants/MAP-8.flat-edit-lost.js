module.exports = require("./mutate")("pi", "[{ oldText, newText }]", "[{}]");
