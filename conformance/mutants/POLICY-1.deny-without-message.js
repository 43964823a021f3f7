module.exports = require("./mutate")("policy", ', message: "The host runs this tool."', "");
