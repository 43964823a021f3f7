module.exports = require("./mutate")("dialect", 'dir: "/work" }', 'dir: "/work", agentId: "a1" }');
