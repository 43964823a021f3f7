import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { assertValid } from "../../json/rule-error";
import { InputError } from "../../text/input-error";
import { jsonLine } from "../../text/printable";
import { Peer, type Launch } from "./peer";
import type { Declaration, Harness, Reply } from "./protocol";
import { TIMED_OUT, TimeLimit } from "./time-limit";

const START = { op: "start", protocol: 1 };
const START_TIMEOUT_MS = 10_000;

/** How to start the process that checks plugin modules. */
export function pluginServer(specifiers: readonly string[], timeoutMs: number): Launch {
  return {
    file: process.execPath,
    args: [join(__dirname, "../../../dist/conformance/harness/serve.js"), String(timeoutMs), ...specifiers],
  };
}

/** Runs providers in another process, which is started again whenever it exits or hangs. */
export async function processHarness(launch: Launch, label: string, timeoutMs: number): Promise<Harness> {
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
  // The plugin server stops a loop itself, which saves a restart: it needs a moment to say so.
  const graceMs = "command" in launch ? 0 : 1000;

  return {
    ...(await start()),
    async ask(request) {
      if (!peer.alive) await start();
      const { reply, noise } = await peer.send({ ...request }, limit.of(request.provider) + graceMs);
      if (!reply) return { error: [limit.exceeded(request.provider), ...(noise ? [noise] : [])].join("; ") };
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
  const index = lines.findIndex((line) => /^\s*\{.*"id"\s*:\s*1\b/.test(line));
  const noise = index > 0 ? `printed to stdout: ${lines[0]}` : undefined;
  return {
    declaration: declarationIn(
      index < 0 ? { error: "it gave no answer" } : (JSON.parse(lines[index]!) as Reply),
      label,
    ),
    noise,
  };
}

function declarationIn(reply: Reply | undefined, label: string, noise?: string): Declaration {
  if (!reply)
    throw new InputError(
      label,
      `failed while starting: ${TIMED_OUT}. ${noise ?? "Does it flush stdout after each line?"}`,
    );
  if ("error" in reply) {
    // The plugin server's own errors name their plugin already.
    const [, source, problem] = /^(?!exited|could not|sent a)(.+?): (.*)$/s.exec(reply.error) ?? [];
    throw source && !label.startsWith("--exec")
      ? new InputError(source, problem!)
      : new InputError(label, `failed while starting: ${reply.error}`);
  }
  assertValid(require("#validators/declaration"), reply.result, `${label}: the answer to start`);
  return reply.result as Declaration;
}
