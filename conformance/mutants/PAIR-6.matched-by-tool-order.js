module.exports = require("./mutate")(
  "pairer",
  "pairs.findLast((pair) => isSame(pair.pre))",
  "ENDS.has(event.hook_event_name) ? pairs.find(isOpen) : undefined",
);
