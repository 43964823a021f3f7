module.exports = require("./mutate")("guard", "links = {} }", "other: links = {} }");
