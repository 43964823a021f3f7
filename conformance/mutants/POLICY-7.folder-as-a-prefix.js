module.exports = require("./mutate")("guard", "`${cwd}/`", "cwd");
