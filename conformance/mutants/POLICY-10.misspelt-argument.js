module.exports = require("./mutate")("guard", "input.file_path", "input.filePath");
