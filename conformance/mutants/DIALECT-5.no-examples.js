module.exports = require("./mutate")("dialect", "reply, examples", "reply");
