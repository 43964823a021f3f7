module.exports = require("./mutate")("mapping", 'call.name.replace(".", "__")', 'call.name.replace(/[._]/g, "__")');
