import type { Path } from "../../history/entry-parts";
import type { CallPart, EntryReading, HistoryPart, Media, ResultPart } from "../../history/entry-reading";
import { asDouble } from "../../json/exact-numbers";
import { isRecord, nonEmpty, obtain, own, type JsonObject } from "../../json/record";
import { mediaFrom } from "../media";
import { parseArguments, storedItems, textOrEmpty, timestampOf } from "../stored-fields";

const ROLES = new Map<unknown, EntryReading["role"]>([
  ["user", "user"],
  ["agent", "assistant"],
  ["system", "system"],
]);
const STATUSES = new Map<unknown, ResultPart["outcome"]>([
  ["success", "success"],
  ["error", "failure"],
  ["failed", "failure"],
  ["failure", "failure"],
  ["denied", "denied"],
  ["rejected", "denied"],
]);
/** The fields that are the producer's own, and may speak of calls in any way. */
const OWN_FIELDS = ["extra", "metrics"];
const SHARED_OUTPUT = "The output of this call was recorded together with that of a later call.";

/** One of a step's `observation.results`. */
interface Observed {
  stored: JsonObject;
  path: Path;
}

/** What one step says. */
export function readStep(step: JsonObject): EntryReading | undefined {
  const role = ROLES.get(step.source);
  // Other agents' events have a `source` and a `message` too.
  if (!role || !("step_id" in step)) return undefined;
  const parts = contentParts(step.message, ["message"]);
  const thought = nonEmpty(step.reasoning_content);
  if (thought) parts.unshift({ type: "thinking", path: ["reasoning_content"], text: thought });
  const notes = OWN_FIELDS.flatMap((field): HistoryPart[] => (step[field] ? [{ type: "note", path: [field] }] : []));
  const reading: EntryReading = { role, parts: parts.concat(actionParts(step), notes) };
  reading.timestamp = timestampOf(step.timestamp);
  reading.cwd = nonEmpty(own(step.extra, "cwd"));
  if (role === "system") reading.injected = true;
  return reading;
}

/** If a step replaces all the context before it, the summary that it puts there, which may be empty. */
export function replacementIn({ source, extra, observation }: JsonObject): string | undefined {
  if (source !== "system" || own(own(extra, "context_management"), "boundary") !== "replace") return undefined;
  const texts = storedItems(own(observation, "results")).map((result) => wordsOf(own(result, "content")));
  return texts.filter(Boolean).join("\n\n");
}

function wordsOf(content: unknown): string {
  if (!Array.isArray(content)) return textOrEmpty(content);
  return content.flatMap((block) => nonEmpty(own(block, "text")) ?? []).join("\n");
}

function contentParts(content: unknown, path: Path): HistoryPart[] {
  if (typeof content === "string") return content === "" ? [] : [{ type: "text", path, text: content }];
  if (!Array.isArray(content)) return content == null ? [] : [{ type: "other", path }];
  return content.map((block, index): HistoryPart => {
    const text = own(block, "text");
    if (typeof text === "string") return { type: "text", path: [...path, index], text };
    return { type: isMedia(block) ? "media" : "other", path: [...path, index], media: mediaOf(block) };
  });
}

function isMedia(block: unknown): boolean {
  return isRecord(own(block, "source"));
}

function mediaOf(block: unknown): Media | undefined {
  const source = own(block, "source");
  const mediaType = nonEmpty(own(source, "media_type"));
  const path = nonEmpty(own(source, "path"));
  if (!mediaType || !path) return undefined;
  return /^(https?|data):/i.test(path) ? mediaFrom(path, mediaType) : { mediaType, file: path };
}

/** Each call with its results behind it, and then what was observed and answers no call of the step. */
function actionParts(step: JsonObject): HistoryPart[] {
  const calls = storedItems(step.tool_calls).flatMap((call, index) => (isRecord(call) ? readCall(call, index) : []));
  const byId = new Map<string, Observed[]>();
  storedItems(own(step.observation, "results")).forEach((stored, index) => {
    if (!isRecord(stored)) return;
    const observed = { stored, path: ["observation", "results", index] };
    obtain(byId, textOrEmpty(stored.source_call_id), () => []).push(observed);
  });
  const unnamed = byId.get("") ?? [];
  byId.delete("");

  // Some agents name no call in a result, and observe once for a whole batch of calls. The last call then has the output.
  const open = calls.filter(({ id }) => !byId.has(id));
  const sharing = unnamed.length > 0 ? Math.max(0, open.length - unnamed.length) : 0;
  const places = new Map(open.map((call, place) => [call, place]));
  const lastWithId = new Map(calls.map((call) => [call.id, call]));
  const parts: HistoryPart[] = [];
  for (const call of calls) {
    parts.push(call);
    const { id, path } = call;
    const place = places.get(call);
    if (place === undefined) {
      // Calls that share an id take its results in order.
      const named = byId.get(id)!;
      for (const one of named.splice(0, lastWithId.get(id) === call ? Infinity : 1))
        parts.push(readResult(one, id, step));
    } else if (place < sharing) parts.push({ type: "result", path, id, content: SHARED_OUTPUT, outcome: "unreported" });
    else if (unnamed.length > 0) parts.push(readResult(unnamed[place - sharing]!, id, step));
  }
  for (const [id, orphans] of byId) for (const orphan of orphans) parts.push(readResult(orphan, id, step));
  return parts.concat(unnamed.slice(open.length).flatMap(feedbackParts));
}

/** What the environment said to an agent that acts through its words, and not through calls. */
function feedbackParts({ stored, path }: Observed): HistoryPart[] {
  const said = contentParts(stored.content, [...path, "content"]).map((part) => ({ ...part, isFeedback: true }));
  return [...said, { type: "note", path }];
}

function readCall(call: JsonObject, index: number): CallPart {
  const [id, name] = [textOrEmpty(call.tool_call_id), textOrEmpty(call.function_name)];
  return { type: "call", path: ["tool_calls", index], id, name, input: parseArguments(call.arguments) };
}

function readResult({ stored, path }: Observed, id: string, step: JsonObject): ResultPart {
  const content = stored.content ?? "";
  // Before version 1.7 a result had no `extra`, and its step's was used. That can speak only for a single result.
  const isAlone = storedItems(own(step.observation, "results")).length === 1;
  const outcome = outcomeIn(stored.extra) ?? (isAlone ? outcomeIn(step.extra) : undefined);
  const result: ResultPart = { type: "result", path, id, content };
  if (outcome) Object.assign(result, { outcome, isError: outcome !== "success" });
  const attachments = storedItems(content).filter(isMedia);
  if (attachments.length === 0) return result;
  return { ...result, attachments, media: attachments.flatMap((block) => mediaOf(block) ?? []) };
}

/** The standard has no flag for a failure. These are the fields in which producers put one. */
function outcomeIn(extra: unknown): ResultPart["outcome"] {
  if (!isRecord(extra)) return undefined;
  const status = STATUSES.get(extra.status);
  const flag = extra.is_error ?? extra.tool_result_is_error;
  const exitCode = asDouble(extra.exit_code);
  if (status === "denied") return status;
  if (flag === true || (typeof exitCode === "number" && exitCode !== 0)) return "failure";
  return status ?? (flag === false || exitCode === 0 ? "success" : undefined);
}
