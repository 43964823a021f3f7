module.exports = require("./mutate")(
  "format",
  "{ ...part.stored, ref: part.id, run: part.name, with: part.input }",
  "part.stored",
);
