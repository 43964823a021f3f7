module.exports = require("./mutate")(
  "pairer",
  "closed_by: null",
  "closed_by: null, tool_name: post.tool_name ?? pair.tool_name",
);
