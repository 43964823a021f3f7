module.exports = require("./mutate")(
  "shared-host",
  "const OUT = new Map([",
  'const OUT = new Map([["Glob", () => exact("list", { folder: "/" })],',
);
