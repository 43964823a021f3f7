module.exports = require("./mutate")("shared-host", "quoted(file_path)", "JSON.stringify(file_path)");
