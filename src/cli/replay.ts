import type { Toolpact } from "../container/create-toolpact";
import { inputSummary } from "../conversation/input-summary";
import type { Disk, Guard } from "../guard/guard";
import { isRecord } from "../json/record";
import type { Decision } from "../policy/control-policy";
import { messageOf } from "../text/decision-message";
import { createGuard } from "../sources/guard-on-disk";
import { rememberedDisk } from "../sources/local-disk";
import { nameOfRecording } from "../sources/open-recording";
import { repeatsText } from "../sources/call-identities";
import { readCalls, type PastCall } from "../sources/read-calls";
import { jsonLine } from "../json/json-line";
import { printable, shorten } from "../text/printable";
import { table } from "../text/table";
import { print, warn } from "./output";
import { forEachRecording } from "./recordings";
import { NO_OPINION, NOT_JUDGED, ReplayTotals } from "./replay-totals";
import { RuleSuggester, type Place } from "./rule-suggester";
import { suggestionJson, suggestionLines } from "./suggestion-report";

/** The flags of `decide` that bear on a replay. */
export interface ReplayFlags {
  cwd?: string;
  project?: string;
  from?: string;
  format?: string;
  mcpServers?: string[];
  json?: boolean;
  explain?: boolean;
  summary?: boolean;
}

interface Replayed {
  call: PastCall;
  /** An earlier history had this very call, so the totals leave it out. */
  isRepeat?: true;
  decision?: Decision;
  /** Only with `--explain`. */
  explanation?: string[];
}

/** Gives the guard of a place, with the flags for what the place leaves open. Calls in a row mostly share one. */
export function guardsOf(toolpact: Toolpact, flags: ReplayFlags, disk?: Disk): (place: Place) => Guard {
  const { mcpServers } = flags;
  let last: (Place & { guard: Guard }) | undefined;
  return ({ host = flags.from, cwd = flags.cwd, project = flags.project }) => {
    if (!last || last.host !== host || last.cwd !== cwd || last.project !== project)
      last = { host, cwd, project, guard: createGuard({ toolpact, host, cwd, project, mcpServers, disk }) };
    return last.guard;
  };
}

/** Judges the calls of past sessions, and sums up what the policies would have done. */
export async function replay(files: readonly string[], toolpact: Toolpact, flags: ReplayFlags): Promise<void> {
  const totals = new ReplayTotals(toolpact.policy.ruleIds);
  const disk = rememberedDisk();
  const guardAt = guardsOf(toolpact, flags, disk);
  // Each line of plain `--json` is a call, so it has no place for suggestions.
  const suggester = flags.json && !flags.summary ? undefined : new RuleSuggester(toolpact, flags);

  const seen = new Set<string>();
  /** A subagent's own file starts in whatever folder its parent had moved to, but the session's root still holds. */
  const sessionFolders = new Map<string, string | undefined>();
  let repeats = 0;

  function judgeOnce(call: PastCall): Replayed {
    if (seen.has(call.identity)) {
      repeats++;
      return { ...judge(call, undefined), isRepeat: true };
    }
    seen.add(call.identity);
    return judge(call, totals);
  }

  function rootOf({ session, sessionFolder, isSubagents }: PastCall): string | undefined {
    if (session === undefined) return sessionFolder;
    if (isSubagents) return sessionFolders.get(session) ?? sessionFolder;
    sessionFolders.set(session, sessionFolder);
    return sessionFolder;
  }

  function judge(call: PastCall, totals: ReplayTotals | undefined): Replayed {
    if (call.unknown !== undefined || call.firesNoHook) {
      totals?.addUndecided(call.firesNoHook ? NO_OPINION : NOT_JUDGED);
      return { call, explanation: flags.explain ? [] : undefined };
    }
    if (call.name === "" || !isRecord(call.input)) {
      const message = "The call has no tool name, or its input is not an object.";
      const decision: Decision = { behavior: "deny", message, rule: "unreadable" };
      totals?.addDecided(decision);
      return { call, decision, explanation: flags.explain ? [] : undefined };
    }
    const guarded = { name: call.name, input: call.input, cwd: call.cwd, ...call.source };
    const place = { host: flags.from ?? call.host, cwd: rootOf(call) };
    const guard = guardAt(place);
    const decision = guard.decide(guarded);
    if (decision) totals?.addDecided(decision);
    else totals?.addUndecided(NO_OPINION);
    if (totals) suggester?.add(guarded, place, decision);
    return { call, decision, explanation: flags.explain ? guard.explain(guarded) : undefined };
  }

  let hasReadAny = false;
  await forEachRecording(files, toolpact, flags.format, async (recording, sources, isOneOfSeveral) => {
    const replayed = readCalls(recording, sources, toolpact, warn)?.map(judgeOnce);
    if (!replayed) return;
    hasReadAny = true;
    if (flags.summary) return;
    if (flags.json) return print(replayed.map(asJson));
    const heading = isOneOfSeveral ? [`${printable(nameOfRecording(sources))}:`] : [];
    await printLines([...heading, ...rows(replayed)]);
  });
  if (!hasReadAny || !suggester) return;
  const suggestions = suggester.finish((trial) => guardsOf(trial, flags, disk));
  if (flags.json) return print([jsonLine({ totals: totals.verdicts(), ...suggestionJson(suggestions) })]);
  if (repeats > 0) await printLines([repeatsText(repeats)]);
  await printLines([...totals.lines(), ...suggestionLines(suggestions)]);
}

function asJson({ call, isRepeat, decision, explanation }: Replayed): string {
  const { id, name, input = null, unknown } = call;
  return jsonLine({
    tool_use_id: id,
    tool_name: name,
    input,
    decision: decision ?? null,
    not_judged: unknown,
    explanation,
    repeated: isRepeat,
  });
}

function rows(replayed: readonly Replayed[]): string[] {
  if (replayed.length === 0) return [];
  const cells = replayed.map(({ call, decision }) =>
    [shorten(call.name, 40), inputSummary(call.input), ...verdictCells(call, decision)].map(printable),
  );
  const [header, ...lines] = table([["TOOL", "INPUT", "DECISION", "RULE"], ...cells]);
  return [header!, ...lines.flatMap((line, index) => [line, ...reasons(replayed[index]!)]), ""];
}

function verdictCells({ unknown }: PastCall, decision: Decision | undefined): string[] {
  return unknown === undefined ? [decision?.behavior ?? NO_OPINION, decision?.rule ?? ""] : [NOT_JUDGED, unknown];
}

function reasons({ decision, explanation }: Replayed): string[] {
  if (!explanation) return [];
  const sentences = [decision ? messageOf(decision) : "", ...explanation];
  return sentences.filter(Boolean).map((sentence) => `  ${printable(sentence)}`);
}

function printLines(lines: readonly string[]): Promise<void> {
  return print(lines.map((line) => `${line}\n`));
}
