module.exports = require("./mutate")("pi", "newText: new_string", "...(new_string && { newText: new_string })");
