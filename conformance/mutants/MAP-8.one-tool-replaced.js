// It claims no profile, and its two directions agree. Only merged into pi's mapping is it wrong.
const args = { command: "command", timeout: { to: "timeout", multiply: 1000 } };

module.exports = {
  apiVersion: 1,
  kind: "mapping",
  name: "slow-bash",
  host: "pi",
  tools: [{ claude: "Bash", host: "bash", args }],
};
