module.exports = require("./mutate")("guard", "`${project}/`", "project");
