module.exports = require("./mutate")("mapping", "tool?.host, tool?.toHost", "call.name, tool?.toHost");
