module.exports = require("./mutate")(
  "dialect",
  "tool_response: line.output }]",
  'tool_response: line.output }, ...(line.output ? [{ ...event, hook_event_name: "PostToolUseFailure" }] : [])]',
);
