// The real agents between which a session is moved.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { CODEX, codexSettings } from "./codex.mjs";
import { GEMINI, OFFLINE } from "./gemini-cli.mjs";
import { CLAUDE, PI, run } from "./programs.mjs";
import { E2E } from "./project.mjs";
import { put } from "./user-machine.mjs";

function fileIn(folder, name) {
  const found = readdirSync(folder, { recursive: true }).find((file) => name.test(file));
  return join(folder, found);
}

/**
 * Each agent has, besides what `userMachine` takes:
 * - `api`, the scripted API that it speaks, and `connect(home, url)`, which points it there and gives its variables.
 * - `headless`, the words that have it answer one prompt from stdin, in place of opening its screen.
 * - `tools`, its own call for each kind of work, as a name and an input.
 * - `sessionFile(machine)`, the one session that it has recorded.
 */
export const SESSION_AGENTS = {
  "claude-code": {
    program: "claude",
    command: [CLAUDE["2.1.358"]],
    env: { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1", DISABLE_AUTOUPDATER: "1" },
    api: "messages",
    connect: (home, url) => ({ ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: "dummy" }),
    headless: "-p --permission-mode default --tools=Read,Edit,Grep,Bash --allowedTools=Read,Edit,Grep,Bash",
    tools: {
      read: (file_path) => ["Read", { file_path }],
      edit: (file_path, old_string, new_string) => ["Edit", { file_path, old_string, new_string }],
      search: (pattern) => ["Grep", { pattern, output_mode: "content" }],
      shell: (command) => ["Bash", { command }],
    },
    sessionFile: ({ home }) => fileIn(join(home, ".claude/projects"), /\.jsonl$/),
  },

  codex: {
    program: "codex",
    command: [CODEX],
    api: "responses",
    connect(home, url) {
      put(join(home, ".codex/config.toml"), codexSettings(`${url}/v1`));
      return { SCRIPTED_KEY: "dummy" };
    },
    headless: "exec --sandbox workspace-write",
    // It reads and searches through its shell.
    tools: {
      edit: (file, from, to) => [
        "apply_patch",
        `*** Begin Patch\n*** Update File: ${file}\n@@\n-${from}\n+${to}\n*** End Patch`,
      ],
      shell: (cmd) => ["exec_command", { cmd }],
    },
    sessionFile: ({ home }) => fileIn(join(home, ".codex/sessions"), /\.jsonl$/),
  },

  "gemini-cli": {
    program: "gemini",
    command: [process.execPath, GEMINI],
    files: { ".gemini/settings.json": OFFLINE },
    env: { GEMINI_CLI_TRUST_WORKSPACE: "true", GEMINI_CLI_NO_RELAUNCH: "true" },
    api: "gemini",
    connect: (home, url) => ({ GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: "dummy" }),
    headless: "--model gemini-2.5-pro --approval-mode yolo",
    tools: {
      read: (file_path) => ["read_file", { file_path }],
      edit: (file_path, old_string, new_string) => [
        "replace",
        { file_path, old_string, new_string, instruction: "Change it." },
      ],
      search: (pattern) => ["grep_search", { pattern }],
      shell: (command) => ["run_shell_command", { command }],
    },
    sessionFile: ({ home }) => fileIn(join(home, ".gemini/tmp"), /session-.*\.jsonl$/),
  },

  pi: {
    program: "pi",
    command: [PI["1.10.0"].node, join(PI["1.10.0"].folder, "dist/cli.js")],
    files: { ".pi/agent/settings.json": { defaultProvider: "other", defaultModel: "scripted" } },
    env: { PI_OFFLINE: "1" },
    api: "messages",
    connect(home, baseUrl) {
      const other = { baseUrl, api: "anthropic-messages", apiKey: "dummy", models: [{ id: "scripted" }] };
      put(join(home, ".pi/agent/models.json"), { providers: { other } });
    },
    headless: "--tools read,edit,grep,bash --print",
    tools: {
      read: (path) => ["read", { path }],
      edit: (path, oldText, newText) => ["edit", { path, edits: [{ oldText, newText }] }],
      search: (pattern) => ["grep", { pattern }],
      shell: (command) => ["bash", { command }],
    },
    sessionFile: ({ home }) => fileIn(join(home, ".pi/agent/sessions"), /\.jsonl$/),
  },

  opencode: {
    program: "opencode",
    command: [join(E2E, `hosts/node_modules/opencode-${process.platform}-${process.arch}/bin/opencode`)],
    env: { OPENCODE_DISABLE_MODELS_FETCH: "1", OPENCODE_DISABLE_AUTOUPDATE: "1", npm_config_offline: "true" },
    api: "messages",
    connect(home, url) {
      const anthropic = { options: { baseURL: `${url}/v1`, apiKey: "dummy" }, models: { scripted: {} } };
      const settings = { model: "anthropic/scripted", provider: { anthropic }, permission: "allow" };
      put(join(home, ".config/opencode/opencode.json"), settings);
    },
    // With a title given, no request is spent on making one.
    headless: "run --title test",
    tools: {
      read: (filePath) => ["read", { filePath }],
      edit: (filePath, oldString, newString) => ["edit", { filePath, oldString, newString }],
      search: (pattern) => ["grep", { pattern }],
      shell: (command) => ["bash", { command }],
    },
    async sessionFile({ program, project, root, env }) {
      const opencode = (...args) => run(program, args, { cwd: project, env });
      const [{ id }] = JSON.parse((await opencode("session", "list", "--format", "json")).stdout);
      put(join(root, "export.json"), (await opencode("export", id)).stdout);
      return join(root, "export.json");
    },
  },
};
