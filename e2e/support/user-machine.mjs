import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { AGENTS } from "../../dist/agents/index.js";
import { run } from "./programs.mjs";
import { BIN, parseLines, ROOT, scratch } from "./project.mjs";

const LEFT_OUT = [...AGENTS.map(({ agents }) => agents[0].program), "qwen", "toolpact", "node", "npm", "npx"];

/** Denies `rm`, and has no opinion of anything else. */
export const POLICY = {
  apiVersion: 1,
  kind: "policy",
  name: "team",
  rules: [{ id: "remove", decision: "deny", command: "rm *" }],
};

let systemFolder;

/** A folder with the system's programs, but no agent that this machine may have, no toolpact and no Node. */
function systemPrograms() {
  if (systemFolder) return systemFolder;
  systemFolder = scratch();
  const files = ["/bin", "/usr/bin"].flatMap((folder) => readdirSync(folder).map((name) => [name, join(folder, name)]));
  for (const [name, file] of new Map(files)) if (!LEFT_OUT.includes(name)) symlinkSync(file, join(systemFolder, name));
  return systemFolder;
}

/** Writes a file, and its folders. An object is written as JSON. */
export function put(file, content, options) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, typeof content === "string" ? content : JSON.stringify(content, null, 2), options);
}

/** Adds top-level fields to a JSON file, which need not exist. */
export function addSettings(file, fields) {
  put(file, { ...(existsSync(file) && JSON.parse(readFileSync(file, "utf8"))), ...fields });
}

/**
 * A user's machine: a home with a space and a quote in its name, a PATH with one agent, and two repositories.
 * `command` is the words that start the real agent, and `files` are in the home. `env` may be a function of the machine.
 */
export function userMachine({ program, command, files = {}, env = {}, args = [] }) {
  const root = scratch({ "tmp/.keep": "" });
  const home = join(root, "Pat O'Neil");
  const [project, other] = ["project", "other"].map((name) => join(home, name));
  for (const folder of [project, other]) {
    put(join(folder, ".git/HEAD"), "ref: refs/heads/main\n");
    for (const name of [".git/objects", ".git/refs", "sub"]) mkdirSync(join(folder, name));
  }
  put(join(project, "policy.json"), POLICY);
  for (const [name, content] of Object.entries(files)) put(join(home, name), content);
  const words = command.map((word) => `'${word.replaceAll("'", `'\\''`)}'`).join(" ");
  put(join(root, "bin", program), `#!/bin/sh\nexec ${words} "$@"\n`, { mode: 0o755 });

  const machine = {
    root,
    home,
    project,
    other,
    sub: join(project, "sub"),
    policy: join(project, "policy.json"),
    log: join(home, "calls.jsonl"),
    program: join(root, "bin", program),
    /** Runs a command of toolpact, by default in the project. */
    async toolpact(words, { bin = BIN, cwd = project, env: more } = {}) {
      const result = await run(process.execPath, [bin, ...words, ...args], { cwd, env: { ...machine.env, ...more } });
      return { ...result, json: parseLines(result.stdout) };
    },
  };
  const PATH = `${join(root, "bin")}:${systemPrograms()}`;
  machine.env = { PATH, HOME: home, TMPDIR: join(root, "tmp"), SHELL: "/bin/bash", LANG: "C.UTF-8" };
  Object.assign(machine.env, typeof env === "function" ? env(machine) : env);
  return machine;
}

/** Copies this build into a folder, so that a test can move it. Gives its `bin.js`. */
export function copyToolpact(folder) {
  const { files } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  for (const name of ["package.json", ...files].filter((name) => existsSync(join(ROOT, name))))
    cpSync(join(ROOT, name), join(folder, name), { recursive: true });
  symlinkSync(join(ROOT, "node_modules"), join(folder, "node_modules"));
  return join(folder, "dist/cli/bin.js");
}
