module.exports = require("./mutate")("pairer", "const early = [];", "const early = (track.early ??= []);");
