import type { ScriptedCall } from "../../agents/agent-trial";
import { isRecord, own, type JsonObject } from "../../json/record";

/** One server-sent event. */
export interface StreamEvent {
  name?: string;
  data: JsonObject | string;
}

/** The body of an answer. */
export type Reply = { json: JsonObject } | { events: StreamEvent[] };

/** As much of a model's API as a script needs. An item is what the API calls a block, a part or an output item. */
export interface ModelApi {
  /** Matches the path of a request for a turn of the model. */
  turnPath: RegExp;
  /** The answer to a request that asks for no turn, if a program can't do without one. */
  answerOther?(path: string, request: JsonObject): JsonObject | undefined;
  /** The names of the tools that a request offers. */
  toolsIn(request: JsonObject): string[];
  /** Each tool result in a request, in order, as JSON text. */
  resultsIn(request: JsonObject): string[];
  text(words: string): JsonObject;
  call(id: string, call: ScriptedCall): JsonObject;
  /** A turn of the model that holds these items. */
  reply(items: readonly JsonObject[], request: JsonObject, path: string): Reply;
}

/** The objects in a field that holds a list. */
export function objectsIn(holder: unknown, field: string): JsonObject[] {
  const list = own(holder, field);
  return Array.isArray(list) ? list.filter(isRecord) : [];
}

/** The names of those tools that have one. */
export function namesOf(tools: readonly unknown[]): string[] {
  return tools.map((tool) => own(tool, "name")).filter((name) => typeof name === "string");
}
