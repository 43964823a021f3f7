import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { E2E, parseLines, ROOT, scratch } from "./project.mjs";

const MODULES = join(E2E, "node_modules");

export const CLAUDE = {
  "2.1.358": join(MODULES, `@anthropic-ai/claude-code-${process.platform}-${process.arch}/claude`),
  "2.1.63": join(MODULES, "claude-code-old/cli.js"),
};

export const PI = {
  "0.73.1": { node: process.execPath, folder: join(MODULES, "@mariozechner/pi-coding-agent") },
  "1.10.0": { node: join(E2E, ".tools/bin/node"), folder: join(MODULES, "@earendil-works/pi-coding-agent") },
};

/** An environment built from nothing: a scratch home, a dummy key, and the scripted API. */
export function environment(api, more = {}) {
  const home = scratch({ "tmp/.keep": "", "bin/.keep": "" });
  return {
    PATH: process.env.PATH,
    SHELL: "/bin/bash",
    LANG: "C.UTF-8",
    HOME: home,
    TMPDIR: join(home, "tmp"),
    CLAUDE_CONFIG_DIR: join(home, ".claude"),
    CLAUDE_CODE_TMPDIR: join(home, "claude-tmp"),
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    DISABLE_AUTOUPDATER: "1",
    PI_OFFLINE: "1",
    TOOLPACT_CLAUDE: CLAUDE["2.1.358"],
    ANTHROPIC_API_KEY: "dummy",
    // Port 9 discards: a program that is given no API can reach none.
    ANTHROPIC_BASE_URL: api?.url ?? "http://127.0.0.1:9",
    ...more,
  };
}

/**
 * Runs a program to its end, without blocking the scripted API. One that hangs is killed, and has no status.
 * With `onLine`, stdin stays open, and that gets each JSON line of stdout.
 */
export async function run(file, args, { input = "", timeout = 90_000, onLine, ...options }) {
  const child = spawn(file, args, { timeout, killSignal: "SIGKILL", ...options });
  const output = { stdout: "", stderr: "" };
  for (const name of Object.keys(output))
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  child.stdin.on("error", () => {})[onLine ? "write" : "end"](input);
  if (onLine)
    createInterface({ input: child.stdout }).on("line", (line) =>
      parseLines(line).forEach((value) => onLine(value, child.stdin)),
    );
  const [status] = await once(child, "close");
  return { status, ...output };
}

/** One prompt to the real CLI. */
export const claude = (api, cwd, args, prompt = "go") =>
  run(CLAUDE["2.1.358"], ["-p", "--permission-mode", "default", ...args], {
    cwd,
    env: environment(api),
    input: prompt,
  });

/** One run of real pi. With `extension`, it talks to the real CLI through that package. */
export function pi(version, args, { extension = ROOT, ...options }) {
  const provider = extension ? ["-e", extension, "--provider", "toolpact", "--model", "sonnet"] : [];
  const { node, folder } = PI[version];
  return run(node, [join(folder, "dist/cli.js"), ...provider, ...args], options);
}
