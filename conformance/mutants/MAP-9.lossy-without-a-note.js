module.exports = require("./mutate")("mapping", "notes: note ? [note] : []", "notes: []");
