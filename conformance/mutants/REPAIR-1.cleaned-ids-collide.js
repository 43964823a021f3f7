module.exports = require("./mutate")("repair", 'while (used.has(id)) id += "_";', "");
