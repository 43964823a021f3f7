module.exports = require("./mutate")("mapping", '"pages is ignored"', '"something was lost"');
