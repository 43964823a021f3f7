import { randomUUID } from "node:crypto";
import { lstatSync, mkdirSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { AgentTrial, Diagnosis, Launch, TrialMachine } from "../agents/agent-trial";
import { PROBE_VARIABLE } from "../io/probe-session";
import { withCleanUp, withTemporary } from "../io/temporary";
import { PROBE_FILES, ProbeScript } from "./probe-script";
import { runAgent, versionOf, type AgentExit } from "./run-agent";
import { MODEL_APIS, serveScript } from "./scripted-apis";

const PROMPT = "toolpact doctor checks the guard.";
const DUMMY_KEY = "toolpact-doctor-dummy-key";
const NO_PROXY = "*,127.0.0.1,localhost";

/** What was seen in one run of an agent. */
export interface TrialResult {
  script: ProbeScript;
  exit: AgentExit;
  version?: string;
}

/** Runs an agent's program against the probes' script, and clears up after it. It gives a diagnosis if no run is safe. */
export function runTrial(
  file: string,
  trial: AgentTrial,
  machine: TrialMachine,
  seconds: number,
): Promise<TrialResult | Diagnosis> {
  const scratch = join(realpathSync(tmpdir()), `toolpact-doctor-${randomUUID()}`);
  return withTemporary(scratch, async () => {
    mkdirSync(scratch, { mode: 0o700 });
    const receipt = randomUUID().slice(0, 8);
    const api = MODEL_APIS[trial.api];
    const script = new ProbeScript(api, trial, scratch, receipt);
    const server = await serveScript(api, (request) => script.answer(request));
    try {
      const run = { ...machine, url: server.url, key: DUMMY_KEY, prompt: PROMPT, sessionId: randomUUID(), scratch };
      const launch = trial.launch(run);
      if ("cause" in launch) return launch;
      fill(scratch, launch);
      const env = { ...withoutProxies(machine.env), PWD: machine.cwd, ...launch.env, [PROBE_VARIABLE]: receipt };
      const options = { cwd: machine.cwd, env, seconds };
      return await withCleanUp(undoOf(launch), async () => {
        // A program may rewrite its settings even when it is only asked for its version.
        const version = await versionOf(file, options);
        return { script, version, exit: await runAgent(file, launch.args, options) };
      });
    } finally {
      server.close();
    }
  });
}

function fill(scratch: string, { files, links = {} }: Launch): void {
  function placeOf(name: string): string {
    mkdirSync(dirname(join(scratch, name)), { recursive: true });
    return join(scratch, name);
  }
  for (const [name, text] of Object.entries({ ...files, ...PROBE_FILES })) writeFileSync(placeOf(name), text);
  for (const [name, target] of Object.entries(links)) symlinkSync(target, placeOf(name));
}

/** A proxy would get the requests that are meant for loopback. */
function withoutProxies(env: TrialMachine["env"]): NodeJS.ProcessEnv {
  const others = Object.entries(env).filter(([name]) => !/_proxy$/i.test(name));
  return { ...Object.fromEntries(others), NO_PROXY, no_proxy: NO_PROXY };
}

/** Notes how things stand before a run, and gives what takes away the run's traces. */
function undoOf({ leftovers = [], rewrites }: Launch): () => void {
  const absent = leftovers.filter((path) => !exists(path));
  const texts = new Map(rewrites?.files.map((file) => [file, textAsSaved(file)]));
  return () => {
    for (const path of absent.filter(exists)) rmSync(path, { recursive: true, force: true });
    for (const [file, before] of texts) {
      const after = textAsSaved(file);
      if (before === undefined || after === undefined || after === before) continue;
      if (rewrites?.isOwnChange(before, after)) writeFileSync(file, before);
    }
  };
}

function exists(path: string): boolean {
  try {
    return Boolean(lstatSync(path));
  } catch {
    // The path may also lead through a file, as it does through the `.git` of a work tree.
    return false;
  }
}

/** A file's text with any byte order mark, so that it can be written back as it was. */
function textAsSaved(file: string): string | undefined {
  try {
    return readFileSync(file, "utf8");
  } catch {
    return undefined;
  }
}
