module.exports = require("./mutate")(
  "dialect",
  "return KINDS.has(line.otter);",
  'return !("hook_event_name" in line);',
);
