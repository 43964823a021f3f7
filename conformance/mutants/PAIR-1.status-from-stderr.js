module.exports = require("./mutate")(
  "pairer",
  "status: ENDS.get(post.hook_event_name)",
  'status: post.tool_response?.stderr ? "failure" : ENDS.get(post.hook_event_name)',
);
