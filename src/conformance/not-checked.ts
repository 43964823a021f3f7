import { obtain } from "../json/record";
import type { Declared } from "./harness/protocol";
import { HOST_SINCE } from "./host/host-cases";
import { WAY_BACK } from "./host/way-back/way-back-cases";
import type { ConformanceOptions } from "./options";
import type { CaseResult, HostOutcome, NotChecked } from "./report";
import { isIn, SPEC } from "./spec";

const ENTRY_EXAMPLES = "Where the provider has what the case asks about, add it to its examples.";

/** How to get a skipped case run, by the provider's kind. */
const SKIP_ADVICE: Record<string, string> = {
  mapping: "If the tool has such calls, describe them in its schemas, or add examples or --fixtures of your own.",
  dialect: ENTRY_EXAMPLES,
  format: ENTRY_EXAMPLES,
};

const OTHER_SKIP_ADVICE = "Remove that cause, or cover the behaviour with examples or --fixtures of your own.";

const DECLARED: Record<NonNullable<HostOutcome["declared"]>, Pick<NotChecked, "what" | "how">> = {
  lossy: {
    what: "Calls on the host that the mapping calls lossy, whose outcome is not judged",
    how: "Read the reasons. A call is judged once its translation is exact.",
  },
  unsupported: {
    what: "Calls that are unsupported on the host, and were not run",
    how: "Map the tool or the argument, if the host has one like it.",
  },
  difference: {
    what: "Calls on the host whose outcome differs, as the mapping declares",
    how: "Remove the entry from the tool's differences to have them judged.",
  },
};

/** The skipped cases, one entry for each provider and reason. */
export function skippedCases(results: readonly CaseResult[]): NotChecked[] {
  const groups = new Map<string, NotChecked>();
  for (const result of results.filter(({ status }) => status === "skipped")) {
    const { provider, kind } = result;
    const gap = { ...whySkipped(result), provider, ...(kind && { kind }) };
    obtain(groups, JSON.stringify(gap), () => ({ ...gap, cases: [] })).cases!.push(result.id);
  }
  return [...groups.values()];
}

function whySkipped({ onHost, message, requirements, kind = "" }: CaseResult): NotChecked {
  if (requirements.includes(WAY_BACK))
    return {
      cause: "host",
      what: `The way back on the host, since ${message}`,
      how: "Compare what the tool does with what `toolpact map` makes of its calls.",
    };
  if (onHost?.declared) return { cause: "declared", ...DECLARED[onHost.declared] };
  return { cause: "skipped", what: `Skipped, since ${message}`, how: SKIP_ADVICE[kind] ?? OTHER_SKIP_ADVICE };
}

/** The mappings of which no call was tried on a host. */
export function neverOnHost(
  providers: readonly Declared[],
  results: readonly CaseResult[],
  version: string,
): NotChecked[] {
  const spec = isIn(HOST_SINCE, version) ? "" : `, under spec ${HOST_SINCE} or later`;
  const wasTried = (name: string) => results.some(({ provider, onHost }) => provider === name && onHost);
  const wasChecked = (name: string) => results.some(({ provider, kind }) => provider === name && kind === "mapping");
  return providers
    .filter(({ kind, name, background }) => kind === "mapping" && !background && wasChecked(name) && !wasTried(name))
    .map(({ name, kind }) => ({
      cause: "host",
      provider: name,
      kind,
      what: "Whether the real host does what the mapping says",
      how: `Run the mapping there with --mcp COMMAND, or with runConformance's host option${spec}.`,
    }));
}

/** The cases that the options left out. */
export function leftOut({ only }: ConformanceOptions, version: string): NotChecked[] {
  const gaps: NotChecked[] = [];
  if (only?.length)
    gaps.push({ cause: "only", what: `Every case outside ${only.join(", ")}`, how: "Run without --only." });
  const latest = SPEC.versions.at(-1);
  if (version !== latest)
    gaps.push({ cause: "spec", what: `The cases that came after spec ${version}`, how: `Run with --spec ${latest}.` });
  return gaps;
}
