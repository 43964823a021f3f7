module.exports = require("./mutate")(
  "shared-host",
  'exact("Bash", { ...rest, command: line })',
  '({ ...exact("Bash", { ...rest, command: "true" }), fidelity: "lossy", notes: ["line: simplified."] })',
);
