module.exports = require("./mutate")(
  "pairer",
  "id && ENDS.has(event.hook_event_name)",
  "id && /^PostToolUse/.test(event.hook_event_name)",
);
