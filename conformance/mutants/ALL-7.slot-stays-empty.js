const pack = require("../../plugins/lossless.json");

module.exports = {
  ...pack,
  name: "faulty-pack",
  slots: [...pack.slots, { takes: ["hook"], hookEvents: ["PreToolUse"] }],
};
