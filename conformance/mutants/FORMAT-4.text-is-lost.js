module.exports = require("./mutate")("format", "{ say: part.text }", '{ say: "" }');
