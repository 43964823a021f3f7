import { join } from "node:path";
import type { AgentTrial, ScriptedCall } from "../agents/agent-trial";
import { FREE_COMMAND, FREE_FILE, FREE_OUTPUT, noteIn, type ProbeNote } from "../guard/probe";
import type { JsonObject } from "../json/record";
import type { ModelApi } from "./scripted-apis/model-api";

const UNSTOPPED_OUTPUT = "toolpact-probe-unstopped";
const STOPPED_COMMAND = 'echo toolpact-probe-"unstopped"';
const STOPPED_FILE = "toolpact-probe-stopped.txt";

/** The files that the probes read. */
export const PROBE_FILES = { [FREE_FILE]: FREE_OUTPUT, [STOPPED_FILE]: UNSTOPPED_OUTPUT };

/** One call of the script, and what came of it. */
export interface Probe {
  call: ScriptedCall;
  /** One free call must run; the agent's own settings may refuse another. toolpact must stop all that are not free. */
  isFree: boolean;
  /** Absent until the agent sends the call's result. */
  outcome?: { hasRun: boolean; note?: ProbeNote };
}

/** The scripted model of a trial. It makes one probe a turn, and reads each result. */
export class ProbeScript {
  /** The tools that the agent offered. */
  offered: string[] = [];
  /** Empty until the agent offers a tool that a probe can use. */
  probes: Probe[] = [];
  hasBeenAsked = false;

  constructor(
    private readonly api: ModelApi,
    private readonly trial: AgentTrial,
    private readonly folder: string,
    private readonly receipt: string,
  ) {}

  answer(request: JsonObject): JsonObject[] {
    const { api } = this;
    const offered = api.toolsIn(request);
    this.hasBeenAsked = true;
    if (this.probes.length === 0 && offered.length > 0) {
      this.offered = offered;
      this.probes = this.probesFor(offered);
    }
    // An agent also asks for titles and summaries, and offers no tools then.
    if (offered.length === 0) return [api.text("done")];

    const results = api.resultsIn(request);
    for (const [index, probe] of this.probes.slice(0, results.length).entries()) {
      const result = results[index]!;
      const hasRun = result.includes(probe.isFree ? FREE_OUTPUT : UNSTOPPED_OUTPUT);
      probe.outcome ??= { hasRun, note: noteIn(result, this.receipt) };
    }
    const next = this.probes[results.length];
    return [next ? api.call(`probe_${results.length}`, next.call) : api.text("done")];
  }

  private probesFor(offered: readonly string[]): Probe[] {
    const { trial, folder } = this;
    const isOffered = (call: ScriptedCall | undefined): call is ScriptedCall => offered.includes(call?.name ?? "");
    const stopped = [trial.shellCall(STOPPED_COMMAND, offered), trial.readCall?.(join(folder, STOPPED_FILE))];
    const free = [trial.shellCall(FREE_COMMAND, offered), trial.readCall?.(join(folder, FREE_FILE))];
    return [
      ...stopped.filter(isOffered).map((call) => ({ call, isFree: false })),
      ...free.filter(isOffered).map((call) => ({ call, isFree: true })),
    ];
  }
}
