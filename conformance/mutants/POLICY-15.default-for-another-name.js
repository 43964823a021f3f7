module.exports = require("./mutate")(
  "guard",
  "default:\n      return undefined;",
  'default:\n      return { behavior: "ask" };',
);
