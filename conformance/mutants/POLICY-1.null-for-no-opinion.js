module.exports = require("./mutate")("policy", 'return { behavior: "allow" };', "return null;");
