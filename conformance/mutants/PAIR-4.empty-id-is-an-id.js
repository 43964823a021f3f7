module.exports = require("./mutate")(
  "pairer",
  "id && event.hook_event_name ===",
  "id != null && event.hook_event_name ===",
);
