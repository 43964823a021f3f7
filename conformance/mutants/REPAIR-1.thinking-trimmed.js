module.exports = require("./mutate")(
  "repair",
  "turn.blocks.push(block);",
  "turn.blocks.push(block.thinking ? { ...block, thinking: block.thinking.trim() } : block);",
);
