import type { Toolpact } from "../container/create-toolpact";
import { claudeCalls, explainCall, judgeCall } from "../container/judge-call";
import { inputSummary } from "../conversation/input-summary";
import { isRecord } from "../json/record";
import type { ToolCall } from "../mapping/tool-mapping";
import type { Decision } from "../policy/control-policy";
import { messageOf } from "../text/decision-message";
import { nameOfRecording } from "../sources/open-recording";
import { readCalls, type PastCall } from "../sources/read-calls";
import { jsonLine, printable, shorten } from "../text/printable";
import { table } from "../text/table";
import { print, warn } from "./output";
import { forEachRecording } from "./recordings";
import { NO_OPINION, ReplayTotals } from "./replay-totals";

/** The flags of `decide` that bear on a replay. */
export interface ReplayFlags {
  cwd?: string;
  project?: string;
  from?: string;
  format?: string;
  mcpServers?: string[];
  json?: boolean;
  explain?: boolean;
}

interface Replayed {
  call: PastCall;
  decision?: Decision;
  /** Only with `--explain`. */
  explanation?: string[];
}

/** Judges the calls of past sessions, and sums up what the policies would have done. */
export async function replay(files: readonly string[], toolpact: Toolpact, flags: ReplayFlags): Promise<void> {
  const totals = new ReplayTotals(toolpact.policy.ruleIds);

  function judge(call: PastCall): Replayed {
    if (call.name === "" || !isRecord(call.input)) {
      const message = "The call has no tool name, or its input is not an object.";
      const decision: Decision = { behavior: "deny", message, rule: "unreadable" };
      totals.addDecided(decision);
      return { call, decision, explanation: flags.explain ? [] : undefined };
    }
    const toolCall: ToolCall = { name: call.name, input: call.input };
    const setting = {
      host: flags.from ?? call.host,
      cwd: call.cwd ?? flags.cwd ?? process.cwd(),
      project: flags.project ?? call.project,
      mcpServers: flags.mcpServers,
    };
    const decision = judgeCall(toolpact, toolCall, setting);
    if (decision) totals.addDecided(decision);
    else totals.addUndecided(claudeCalls(toolpact, toolCall, setting)[0] ?? toolCall);
    return { call, decision, explanation: flags.explain ? explainCall(toolpact, toolCall, setting) : undefined };
  }

  let hasReadAny = false;
  await forEachRecording(files, toolpact, async (sources, isOneOfSeveral) => {
    const replayed = readCalls(sources, toolpact, warn, flags.format)?.map(judge);
    if (!replayed) return;
    hasReadAny = true;
    if (flags.json) return print(replayed.map(asJson));
    const heading = isOneOfSeveral ? [`${printable(nameOfRecording(sources))}:`] : [];
    await printLines([...heading, ...rows(replayed)]);
  });
  if (hasReadAny && !flags.json) await printLines(totals.lines());
}

function asJson({ call, decision, explanation }: Replayed): string {
  const { id, name, input = null } = call;
  return jsonLine({ tool_use_id: id, tool_name: name, input, decision: decision ?? null, explanation });
}

function rows(replayed: readonly Replayed[]): string[] {
  if (replayed.length === 0) return [];
  const cells = replayed.map(({ call, decision }) =>
    [shorten(call.name, 40), inputSummary(call.input), decision?.behavior ?? NO_OPINION, decision?.rule ?? ""].map(
      printable,
    ),
  );
  const [header, ...lines] = table([["TOOL", "INPUT", "DECISION", "RULE"], ...cells]);
  return [header!, ...lines.flatMap((line, index) => [line, ...reasons(replayed[index]!)]), ""];
}

function reasons({ decision, explanation }: Replayed): string[] {
  if (!explanation) return [];
  const sentences = [decision ? messageOf(decision) : "", ...explanation];
  return sentences.filter(Boolean).map((sentence) => `  ${printable(sentence)}`);
}

function printLines(lines: readonly string[]): Promise<void> {
  return print(lines.map((line) => `${line}\n`));
}
