// Lists the hooks in $CODEX_HOME/hooks.json as `codex app-server` does.
const { createHash } = require("node:crypto");
const file = `${process.env.CODEX_HOME}/hooks.json`;
const hooks = Object.entries(require(file).hooks).flatMap(([event, entries]) =>
  entries.map(({ hooks: [{ command }] }, index) => ({
    key: `${file}:${event.replace(/\B[A-Z]/g, "_$&").toLowerCase()}:${index}:0`,
    currentHash: createHash("sha256").update(command).digest("hex"),
    command,
  })),
);
console.log(JSON.stringify({ id: 2, result: { data: [{ hooks }] } }));
process.stdin.resume();
