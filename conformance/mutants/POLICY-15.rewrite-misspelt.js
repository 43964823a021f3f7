module.exports = require("./mutate")("guard", "updatedInput:", "updated_input:");
