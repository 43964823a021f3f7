module.exports = require("./mutate")(
  "mapping",
  "file: file_path,",
  'file: file_path?.replace(/^(?!\\/)/, "/home/me/"),',
);
