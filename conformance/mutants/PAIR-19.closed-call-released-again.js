module.exports = require("./mutate")(
  "pairer",
  "if (!latest) early.push(event);",
  "if (!latest) early.push(event);\n      if (latest && !latest.post) released.delete(latest);",
);
