// Qwen Code 0.24.4 as an agent. The package imports nothing from toolpact.
const FOLDERS = ["$QWEN_HOME", "~/.qwen"];
const ENTRY = { hooks: [{ type: "command", command: "$COMMAND" }] };

/** @type {import("toolpact").Agent} */
const agent = {
  name: "qwen-code",
  title: "Qwen Code",
  program: "qwen",
  host: "qwen-code",
  folders: FOLDERS,
  settings: [
    { folders: [...FOLDERS, ".qwen"], files: ["settings.json", "trustedFolders.json", ".env"] },
    { folders: ["$QWEN_CODE_SYSTEM_SETTINGS_PATH", "$QWEN_CODE_SYSTEM_DEFAULTS_PATH", "/etc/qwen-code"] },
  ],
  setup: {
    files: [
      {
        kind: "hooks",
        file: "settings.json",
        at: ["hooks"],
        judge: { events: ["PreToolUse"], entry: ENTRY },
        // PostToolBatch is left out, since it knows a call by another id than these do.
        log: { events: ["PostToolUse", "PostToolUseFailure", "Stop"], entry: ENTRY },
      },
    ],
  },
  trial: require("./trial.js"),
};

module.exports = {
  apiVersion: 1,
  name: "toolpact-qwen-code",
  rulePacks: [require("./mapping.json"), require("./dialect.json")],
  agents: [agent],
};
