module.exports = require("./mutate")(
  "pairer",
  "events.forEach(tracker.push);",
  "while (events.length > 0) tracker.push(events.shift());",
);
