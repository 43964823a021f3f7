module.exports = require("./mutate")(
  "pairer",
  "function track() {\n  const turns = new Map();\n  const released = new Set();\n  const pairs = [];",
  "let pairs;\nfunction track() {\n  const turns = new Map();\n  const released = new Set();\n  pairs = [];",
);
