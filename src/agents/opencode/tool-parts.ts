import { GUARD_DENIAL } from "../../conversation/placeholder";
import { mediaFrom } from "../../formats/media";
import { textOrEmpty } from "../../formats/stored-fields";
import type { Path } from "../../history/entry-parts";
import type { CallPart, HistoryPart, ResultOutcome, ResultPart } from "../../history/entry-reading";
import { asDouble } from "../../json/exact-numbers";
import { isRecord, own, type JsonObject } from "../../json/record";

// One part of the type `tool` is a call and, once its state is `completed` or `error`, also its result.

const STATUSES: unknown[] = ["pending", "running", "completed", "error"];
/** OpenCode's words for a refusal by the person and by a rule. A plugin's refusal in its own words looks like any failure. */
const DENIAL =
  /^(Error: )?The user (rejected permission to use|has specified a rule which prevents you from using) this specific tool call/;

/** Whether a part is a call in one of the known states. */
export function isToolPart(block: JsonObject): boolean {
  return block.type === "tool" && STATUSES.includes(own(block.state, "status"));
}

function outcomeOf(tool: string, { status, error, metadata }: JsonObject): ResultOutcome {
  if (status === "error")
    return [DENIAL, GUARD_DENIAL].some((words) => words.test(textOrEmpty(error))) ? "denied" : "failure";
  // A call with an unknown name or bad arguments is handed to this tool, which completes.
  if (tool === "invalid") return "failure";
  if (tool !== "bash") return "success";
  // Every command completes. Its exit code is null if it was killed, and absent if the person ran it.
  const exit = asDouble(own(metadata, "exit"));
  if (exit === undefined) return "unreported";
  return exit === 0 ? "success" : "failure";
}

function outputOf({ status, output, error, metadata }: JsonObject): string {
  if (status === "completed") return textOrEmpty(output);
  // Of a command that was interrupted, the model gets what it had printed.
  const printed = own(metadata, "interrupted") === true ? own(metadata, "output") : undefined;
  return textOrEmpty(printed) || textOrEmpty(error);
}

function durationOf(time: unknown): number | undefined {
  const elapsed = Number(own(time, "end")) - Number(own(time, "start"));
  // A call whose times were not on record is written with two that meet.
  return elapsed > 0 ? elapsed : undefined;
}

function readResult({ id, name, path }: CallPart, state: JsonObject): ResultPart {
  const outcome = outcomeOf(name, state);
  const text = outputOf(state);
  const attachments: unknown[] = Array.isArray(state.attachments) ? state.attachments : [];
  const content = attachments.length > 0 ? [{ type: "text", text }, ...attachments] : text;
  const isError = outcome === "failure" || outcome === "denied";
  const media = attachments.flatMap((file) => mediaFrom(own(file, "url"), own(file, "mime")) ?? []);
  return {
    type: "result",
    path,
    id,
    content,
    attachments,
    media,
    isError,
    outcome,
    durationMs: durationOf(state.time),
  };
}

/** The call of a part, and its result if it has ended. */
export function readToolPart(block: JsonObject, path: Path): HistoryPart[] {
  const state = block.state as JsonObject;
  const id = textOrEmpty(block.callID);
  const call: CallPart = { type: "call", path, id, name: textOrEmpty(block.tool), input: state.input };
  return state.status === "pending" || state.status === "running" ? [call] : [call, readResult(call, state)];
}

/** A stored part with this call in it. A new one is pending. */
export function withCall(block: JsonObject, { id, name, input }: Pick<CallPart, "id" | "name" | "input">): JsonObject {
  const state = isRecord(block.state) ? block.state : { status: "pending", raw: "" };
  return { ...block, type: "tool", callID: id, tool: name, state: { ...state, input } };
}

/** The part of a call, ended with this result. `now` stands in for the times that are not on record. */
export function withResult(block: JsonObject, text: string, isError: boolean, now: number): JsonObject {
  const { input, title = "", metadata = {}, time: stored } = block.state as JsonObject;
  // OpenCode's schema asks for an end, though none is known.
  const start = own(stored, "start") ?? now;
  const time = { start, end: start };
  const state = isError
    ? { status: "error", input, error: text, metadata, time }
    : { status: "completed", input, output: text, title, metadata, time };
  return { ...block, state };
}

/** The part with another text for the result that it has. */
export function withOutput(block: JsonObject, text: string): JsonObject {
  const state = block.state as JsonObject;
  if (text === outputOf(state)) return block;
  if (state.status === "completed") return { ...block, state: { ...state, output: text } };
  const { metadata } = state;
  const isPrinted = isRecord(metadata) && metadata.interrupted === true && textOrEmpty(metadata.output) !== "";
  return {
    ...block,
    state: { ...state, ...(isPrinted ? { metadata: { ...metadata, output: text } } : { error: text }) },
  };
}
