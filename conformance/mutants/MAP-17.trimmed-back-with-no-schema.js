module.exports = require("./mutate")("pi", "old_string: edit.oldText", "old_string: edit.oldText?.trim()");
