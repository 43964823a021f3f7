module.exports = require("./mutate")("shared-host", 'oneWay: "toHost", ', "");
