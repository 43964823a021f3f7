// The process in which plugin modules are checked. It speaks the protocol that `conform --exec` does.
import { createInterface } from "node:readline";
import { loadPlugin } from "../../sources/load-plugin";
import type { Plugin } from "../../container/plugin";
import { causeOf } from "../../text/cause";
import { InputError } from "../../text/input-error";
import { jsonLine } from "../../json/json-line";
import { localHarness } from "./local-harness";
import type { Harness, Reply, Request } from "./protocol";
import { runSetup } from "./run-setup";

const { specifiers, timeoutMs, setup } = JSON.parse(process.argv[2]!) as {
  specifiers: string[];
  timeoutMs?: number;
  setup?: string;
};
const exit = process.exit.bind(process);
const write = process.stdout.write.bind(process.stdout);
let harness: Harness;

async function start(): Promise<Reply> {
  try {
    const parent = setup === undefined ? undefined : await runSetup(setup);
    const plugins: Plugin[] = [];
    for (const specifier of specifiers) plugins.push(await loadPlugin(specifier));
    harness = localHarness(plugins, timeoutMs ?? Infinity, false, { parent });
    return { result: harness.declaration };
  } catch (error) {
    return { error: causeOf(error), namesPlugin: InputError.is(error) };
  }
}

async function serve(): Promise<void> {
  // The runner escapes U+2028, at which some versions of readline split.
  for await (const line of createInterface({ input: process.stdin })) {
    const request = JSON.parse(line) as Request & { id: number };
    const reply = request.op === "start" ? await start() : await harness.ask(request);
    // The first newline ends whatever a plugin has printed.
    await new Promise((written) => write("\n" + jsonLine({ id: request.id, ...reply }), written));
  }
  exit(0);
}

process.on("uncaughtException", (error) => {
  process.stderr.write(`uncaught: ${causeOf(error)}\n`);
  exit(1);
});
void serve();
