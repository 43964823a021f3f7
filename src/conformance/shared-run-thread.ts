// A thread that helps with a run of the built-ins. `SharedRun` starts it.
import { parentPort, workerData } from "node:worker_threads";
import { targetOf } from "./harness/open-harness";
import { DEFAULT_SEED } from "./options";
import { plan } from "./plan";
import { runShare, type Shift } from "./shared-run";

async function help({ options, next }: Shift): Promise<void> {
  const harness = await targetOf([], options).open();
  const cases = plan(harness, options, false);
  parentPort!.postMessage(await runShare(cases, harness, options.seed ?? DEFAULT_SEED, next));
}

void help(workerData as Shift);
