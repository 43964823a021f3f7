module.exports = require("./mutate")("shared-host", "quoted(file_path)", "file_path");
