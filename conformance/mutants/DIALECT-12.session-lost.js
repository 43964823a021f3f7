module.exports = require("./mutate")("dialect", 'dir: "/work" }', 'dir: "/work", sessionId: "s1" }');
