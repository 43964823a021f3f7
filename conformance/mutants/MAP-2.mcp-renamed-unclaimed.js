module.exports = require("./mutate")("mapping", 'profiles: ["mcp-names"]', "profiles: []");
