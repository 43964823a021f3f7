module.exports = require("./mutate")("guard", "/[;&|\\n]+/", "/[;&|]+/");
