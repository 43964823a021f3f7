module.exports = require("./mutate")(
  "pairer",
  "return ended;",
  "return ended.sort((a, b) => a.post?.position - b.post?.position || 0);",
);
