module.exports = require("./mutate")("format", "key: newId,", "key: newId, at: new Date().getUTCFullYear(),");
