module.exports = require("./mutate")("guard", "/[$`<>()]/", "/[$`()]/");
