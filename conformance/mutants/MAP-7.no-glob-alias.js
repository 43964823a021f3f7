module.exports = require("./mutate")("pi", '? ["glob"] :', "? [] :");
