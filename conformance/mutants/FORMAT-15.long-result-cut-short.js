module.exports = require("./mutate")(
  "format",
  "content: step.gave,",
  'content: typeof step.gave === "string" ? step.gave.slice(0, 10_000) : step.gave,',
);
