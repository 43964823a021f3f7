module.exports = require("./mutate")("dialect", '"go" : "stop"', '"stop" : "go"');
