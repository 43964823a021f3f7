module.exports = require("./mutate")(
  "repair",
  'let id = block.id.replace(/[^\\w-]/g, "_");',
  'let id = "toolu_" + block.id.replace(/[^\\w-]/g, "_");',
);
