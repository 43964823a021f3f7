import { once } from "node:events";
import { killGroup, OWN_GROUP } from "../io/process-group";
import { programSpawner } from "../io/spawn-program";

const MAX_OUTPUT = 65_536;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** How a run of a program ended. */
export interface AgentExit {
  /** Null if it was killed, or never started. */
  status: number | null;
  /** The end of its stdout and stderr. It may hold a credential, so it is never shown. */
  output: string;
  isLate: boolean;
}

interface RunOptions {
  cwd: string;
  env: NodeJS.ProcessEnv;
  seconds: number;
}

/** Runs a program with no input until it ends or its time is up, and then ends all that it started. */
export async function runAgent(
  file: string,
  args: readonly string[],
  { cwd, env, seconds }: RunOptions,
): Promise<AgentExit> {
  const child = programSpawner()(file, args, { cwd, env, stdio: ["ignore", "pipe", "pipe"], ...OWN_GROUP });
  const exit: AgentExit = { status: null, output: "", isLate: false };
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding("utf8").on("data", (text: string) => (exit.output = (exit.output + text).slice(-MAX_OUTPUT)));

  const kill = () => killGroup(child);
  const timer = setTimeout(() => {
    exit.isLate = true;
    kill();
  }, seconds * 1000);
  // The program has its own process group, so Ctrl-C does not reach it.
  function onSignal(signal: NodeJS.Signals): void {
    kill();
    if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
  }
  for (const signal of SIGNALS) process.prependOnceListener(signal, onSignal);
  // What the program left running would hold its pipes open, and one in another group can't be killed.
  child.on("exit", () => {
    kill();
    setTimeout(() => [child.stdout, child.stderr].forEach((stream) => stream.destroy()), 200).unref();
  });
  try {
    [exit.status] = (await once(child, "close")) as [number | null];
  } catch {
    // It could not be started, which its missing status says.
  }
  clearTimeout(timer);
  for (const signal of SIGNALS) process.off(signal, onSignal);
  return exit;
}

/** The version that a program gives for `--version`, if it gives one. */
export async function versionOf(file: string, options: RunOptions): Promise<string | undefined> {
  const { status, output } = await runAgent(file, ["--version"], options);
  // A warning may come first, and name another program's version.
  const versions = output.split("\n").filter((line) => !/warn/i.test(line));
  return status === 0 ? /\d+\.\d+\.\d+(-[\w.]*\w)?/.exec(versions.join("\n"))?.[0] : undefined;
}
