import { setup } from "./setup";
import { trial } from "./trial";

const TRUST = "/home/.gemini/trustedFolders.json";
const USER = "/home/.gemini/settings.json";
const PROJECT = "/src/app/.gemini/settings.json";
const NO_FOLDER_TRUST = { security: { folderTrust: { enabled: false } } };

function machine(files: Record<string, unknown>, env = {}) {
  return {
    cwd: "/src/app",
    home: "/home",
    folder: "/home/.gemini",
    env,
    readText: () => undefined,
    readJson: (path: string) => files[path],
    realPath: (path: string) => path,
  };
}

test.each([
  ["no rule", {}, {}, false],
  ["a trusted folder above", { [TRUST]: { "/src": "TRUST_FOLDER" } }, {}, true],
  ["a folder whose name only begins alike", { [TRUST]: { "/src/ap": "TRUST_FOLDER" } }, {}, false],
  ["a sibling that trusts its parent", { [TRUST]: { "/src/other": "TRUST_PARENT" } }, {}, true],
  ["a nearer refusal", { [TRUST]: { "/": "TRUST_FOLDER", "/src": "DO_NOT_TRUST" } }, {}, false],
  ["the variable", {}, { GEMINI_CLI_TRUST_WORKSPACE: "true" }, true],
  ["restricted mode", { [TRUST]: { "/src": "TRUST_FOLDER" } }, { GEMINI_RESTRICTED_MODE: "true" }, false],
  ["folder trust that the user switched off", { [USER]: NO_FOLDER_TRUST }, {}, true],
  ["folder trust that the project switched off", { [PROJECT]: NO_FOLDER_TRUST }, {}, false],
])("folder trust, given %s", (_title, files, env, trusted) => {
  expect(setup.obstacle?.(machine(files, env)) === undefined).toBe(trusted);
});

test.each([PROJECT, "/etc/gemini-cli/settings.json"])("no trial runs when %s selects a Google login", (file) => {
  const files = { [file]: { security: { auth: { selectedType: "oauth-personal" } } } };
  const run = {
    url: "",
    key: "",
    prompt: "",
    sessionId: "",
    scratch: "/scratch",
    readToml: () => ({}),
    list: () => [],
  };
  expect(trial.launch({ ...machine(files), ...run })).toMatchObject({ cause: expect.stringContaining(file) });
});
