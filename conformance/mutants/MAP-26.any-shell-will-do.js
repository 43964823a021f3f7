module.exports = require("./mutate")(
  "shared-host",
  "if (OUT.has(name)) return",
  'if (context?.hostTools?.includes("change") === false && OUT.has(name)) return unsupported("It is off.");\n  if (OUT.has(name)) return',
);
