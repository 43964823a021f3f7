module.exports = require("./mutate")("shared-host", "path: folder", 'path: "/"');
