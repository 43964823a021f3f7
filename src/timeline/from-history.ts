import { splitMessageBlocks } from "../conversation/split-message-blocks";
import { CallFeed } from "../history/call-feed";
import { isCallOrResult, pathText, storedAt } from "../history/entry-parts";
import type { HistoryPart } from "../history/entry-reading";
import { readHistory } from "../history/read-history";
import { fingerprintWithResults, Repeats } from "../history/shared-ids";
import type { ReadEntry, StoredHistory } from "../history/stored-history";
import { stringifyExactly } from "../json/exact-numbers";
import { obtain, type JsonObject } from "../json/record";
import type { Pairer, ToolPair } from "../pairing/pairer";
import { positionOf } from "../repair/run-rules";
import { cutStrings, cutText } from "./cut-text";
import type { EditReader } from "./edits/edit-reader";
import { HistoryEdits } from "./edits/history-edits";
import { stepOfEntry } from "./from-entry";
import { findingsWithCommands, type CommandWriter } from "./mend-commands";
import { callStep, noteStep, resultStep, wordsStep, type Recorded, type Step, type Thread } from "./step";

/** What shows for one entry of the history. */
interface Shown {
  position: number;
  agent?: string;
  steps: Step[];
  pairs: ToolPair[];
}

/** What the reading of a history needs. */
export interface HistoryReader {
  pairer: Pairer;
  editReader: EditReader;
  commandFor: CommandWriter;
  /** Is given each piece of content that is kept to be shown. */
  onKept(content: unknown): void;
}

/** A history's entries, with their pairs and findings. Each subagent that is in the same file is a thread of its own. */
export function recordHistory(stored: StoredHistory, reader: HistoryReader): Recorded {
  const { pairer, editReader, commandFor, onKept } = reader;
  const edits = new HistoryEdits(editReader, stored.format.innerCalls?.());
  const feed = new CallFeed(stored.format.traits);
  const repeats = new Repeats(fingerprintWithResults);
  const shown: Shown[] = [];
  const starters = new Map<string | undefined, string>();
  let hasMain = false;

  const history = readHistory(stored, (read) => {
    const { agent, role, startedBy } = read.reading;
    if (startedBy !== undefined) starters.set(agent, startedBy);
    hasMain ||= role !== undefined && agent === undefined;
    // An entry that is written again shows once, unless its result has changed. It may be where a finding is.
    const isRepeat = repeats.isRepeat(read.reading);
    const before = feed.events.length;
    feed.add(read.reading);
    // An event names the entry that it came from, because a Pairer may copy its events.
    for (const event of feed.events.slice(before)) event.shownAt = shown.length;
    const steps = edits.add(read, () => (isRepeat ? [] : stepsOf(read, stored)));
    for (const { head, detail } of steps) onKept(detail ? detail.value : head?.text);
    shown.push({ position: positionOf(stored, read.index), agent, steps, pairs: [] });
  });
  edits.end();

  const before = feed.events.length;
  feed.end();
  for (const event of feed.events.slice(before)) {
    const { id, name, input } = feed.announced.get(event.tool_use_id!)!;
    event.shownAt = shown.length;
    shown.push({ position: Infinity, steps: [callStep(id, name, input)], pairs: [] });
  }
  const pairs = pairer.pair(feed.events);
  for (const pair of pairs) shown[pair.pre.shownAt as number]?.pairs.push(pair);

  const byPosition = new Map(shown.map(({ position, steps }) => [position, steps[0]]));
  const byLocation = new Map(shown.flatMap(({ steps }) => steps.map((step) => [step.location, step])));
  for (const { finding, position } of findingsWithCommands(history, stored, commandFor)) {
    let step = byLocation.get(finding.location) ?? byPosition.get(position);
    if (!step) {
      step = {};
      byPosition.set(position, step);
      shown.push({ position, steps: [step], pairs: [] });
    }
    step.findings ??= [];
    step.findings.push(finding);
  }

  const positions = positionsOf(shown);
  const threads = new Map<string | undefined, Thread>([[undefined, { steps: [], positions }]]);
  for (const { steps, pairs, agent: own } of shown.sort((a, b) => a.position - b.position)) {
    const agent = hasMain ? own : undefined;
    const thread = obtain(threads, agent, () => ({ steps: [], positions, agent, startedBy: starters.get(agent) }));
    attachPairs(steps, pairs);
    for (const step of steps) thread.steps.push(step);
  }
  return { threads: [...threads.values()], pairs };
}

/** One entry may hold several rounds of calls with their results. Some other part then stands between two rounds. */
function positionsOf(shown: readonly Shown[]): Map<Step, number> {
  let position = 0;
  return new Map(shown.flatMap(({ steps }) => steps).map((step) => [step, step.followsCall ? position : ++position]));
}

/** Calls that share an id take its pairs in order. A call that was only written again has the pair before it. */
function attachPairs(steps: readonly Step[], pairs: readonly ToolPair[]): void {
  const byId = new Map<unknown, ToolPair[]>();
  for (const pair of pairs) obtain(byId, pair.tool_use_id, () => []).push(pair);
  for (const step of steps) {
    if (step.head?.kind !== "call") continue;
    const left = byId.get(step.callId) ?? [];
    step.pair = left.length > 1 ? left.shift() : left[0];
  }
}

/** A step for each part of an entry, unless its format has more to show than the parts. */
function stepsOf({ index, entry, reading }: ReadEntry, { format, placeOf }: StoredHistory): Step[] {
  const { role, parts, skipped } = reading;
  const display = format.display?.(entry);
  if (display) return splitMessageBlocks([cutStrings({ ...display })]).map(stepOfEntry);
  if (!role) return [];
  const said = parts.filter(saysSomething);
  if (skipped && said.length === 0)
    return [{ ...wordsStep("assistant", "(no answer)"), marks: ["aborted"], isEmptyAnswer: true }];
  const followers = new Set(parts.filter((_, at) => at > 0 && isCallOrResult(parts[at - 1]!)));
  return said.map((part) => {
    const step = stepOfPart(part, part.isFeedback ? "user" : role, entry);
    step.location = placeOf(index) + pathText(part.path);
    step.followsCall = followers.has(part) && isCallOrResult(part);
    if (skipped) step.marks = ["aborted"];
    return step;
  });
}

function saysSomething(part: HistoryPart): boolean {
  if (part.type === "text") return part.text !== "";
  // A note inside a message only repeats or adorns what its other parts show.
  if (part.type === "note") return part.path.length === 0;
  return part.type !== "emptyCalls";
}

function stepOfPart(part: HistoryPart, role: "user" | "assistant" | "system", entry: JsonObject): Step {
  const spoken = (text: string) => (role === "system" ? noteStep(role, text) : wordsStep(role, text));
  switch (part.type) {
    case "call":
      return callStep(part.id, part.name, cutStrings({ ...part }).input);
    case "result":
      return resultStep(part.id, cutStrings({ ...part }).content);
    case "thinking":
      return wordsStep("thinking", cutText(part.text));
    case "text":
      return spoken(cutText(part.text));
    case "media":
      return spoken("[image]");
    default:
      return spoken(cutText(stringifyExactly(storedAt(entry, part.path), 2) ?? ""));
  }
}
