module.exports = require("./mutate")(
  "dialect",
  "line.output }]",
  'line.output }, ...(line.output ? [{ ...event, hook_event_name: "PostToolUseFailure" }] : [])]',
);
