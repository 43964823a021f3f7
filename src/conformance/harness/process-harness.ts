import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { own } from "../../json/record";
import { assertValid } from "../../json/rule-error";
import { InputError } from "../../text/input-error";
import { jsonLine } from "../../json/json-line";
import { PACKAGE_FOLDER } from "../spec";
import type { Launch } from "./line-program";
import { Peer } from "./peer";
import type { Declaration, Harness, Reply } from "./protocol";
import { TIMED_OUT, TimeLimit } from "./time-limit";

const START = { op: "start", protocol: 1 };
const START_TIMEOUT_MS = 10_000;

/** How to start the process that checks plugin modules. Given a time limit, it stops a call that loops by itself. */
export function pluginServer(specifiers: readonly string[], setup?: string, timeoutMs?: number): Launch {
  return {
    file: process.execPath,
    args: [join(PACKAGE_FOLDER, "dist/conformance/harness/serve.js"), JSON.stringify({ specifiers, timeoutMs, setup })],
  };
}

/**
 * Runs providers in another process, which is started again whenever it exits or hangs.
 *
 * @param selfTimed - A launch that times its own calls. That saves a restart for each hang but slows every call, so it
 * is used only once there has been a hang.
 */
export async function processHarness(
  first: Launch,
  label: string,
  timeoutMs: number,
  selfTimed?: Launch,
): Promise<Harness> {
  let launch = first;
  let peer: Peer;
  const start = async () => {
    peer = new Peer(launch);
    const { reply, noise } = await peer.send(START, Math.max(START_TIMEOUT_MS, timeoutMs));
    try {
      return { declaration: declarationIn(reply, label, noise), noise };
    } catch (error) {
      peer.kill();
      throw error;
    }
  };
  const limit = new TimeLimit(timeoutMs);

  return {
    ...(await start()),
    async ask(request) {
      if (!peer.alive) await start();
      // A process that stops a loop itself needs a moment to say so.
      const graceMs = launch === selfTimed ? 1000 : 0;
      const { reply, noise } = await peer.send({ ...request }, limit.of(request.provider) + graceMs);
      if (!reply) {
        launch = selfTimed ?? first;
        return { error: [limit.exceeded(request.provider), ...(noise ? [noise] : [])].join("; "), stopped: true };
      }
      return noise && !("error" in reply) ? { error: noise } : reply;
    },
    close: () => peer.kill(),
  };
}

/** Asks a program only for its declaration, and waits for it: a test framework needs its tests' names at once. */
export function declarationOf(launch: Launch, label: string): Pick<Harness, "declaration" | "noise"> {
  const options = {
    input: jsonLine({ id: 1, ...START }),
    encoding: "utf8",
    timeout: START_TIMEOUT_MS,
    killSignal: "SIGKILL",
    maxBuffer: Infinity,
  } as const;
  const { stdout } =
    "command" in launch
      ? spawnSync(launch.command, { ...options, shell: true })
      : spawnSync(launch.file, launch.args, options);
  const lines = (stdout ?? "").split("\n").filter((line) => line.trim() !== "");
  const answer = lines.find((line) => own(parsed(line), "id") === 1);
  if (answer === undefined) throw new InputError(label, "failed while starting: it gave no answer");
  const noise = answer === lines[0] ? undefined : `printed to stdout: ${lines[0]}`;
  return { declaration: declarationIn(parsed(answer) as Reply, label), noise };
}

/** Undefined for a line that is no JSON, such as one that a plugin printed. */
function parsed(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

function declarationIn(reply: Reply | undefined, label: string, noise?: string): Declaration {
  if (!reply)
    throw new InputError(
      label,
      `failed while starting: ${TIMED_OUT}. ${noise ?? "Does it flush stdout after each line?"}`,
    );
  if ("error" in reply) {
    const error = new InputError(label, `failed while starting: ${reply.error}`);
    if (reply.namesPlugin) error.message = reply.error;
    throw error;
  }
  assertValid(require("#validators/declaration"), reply.result, `${label}: the answer to start`);
  return reply.result as Declaration;
}
