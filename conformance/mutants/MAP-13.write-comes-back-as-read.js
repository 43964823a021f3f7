module.exports = require("./mutate")("shared-host", 'exact("Write", {', 'exact("Read", {');
