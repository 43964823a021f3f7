import { isRecord, type JsonObject } from "../json/record";

// Names are compared without case or separators, so that `tool_name`, `toolName` and `tool-name` are one.
const TOOL_FIELD =
  /^(tool|function)(name|input|args|arguments|params|parameters|calls?|uses?|results?|response|output|info)$/;
const ID_FIELD = /^(tool|tooluse|toolcall|call)ids?$/;
const KIND_FIELD =
  /^(type|kind|role|method|event|eventname|eventtype|hook|hookname|hookeventname|hookeventtype|sessionupdate)$/;
const CALL_KIND =
  /tool(?!s(list|changed))|(function|shell|computer|search|mcp)call|(command|shell|mcp)exec|filechange|(read|write|edit)file|file(read|write|edit)|runcommand/;
const ARGUMENT_FIELDS = ["input", "args", "arguments", "params", "parameters"];

/**
 * Whether a line seems to speak of a tool call or its result, at any depth and in any host's spelling. It is asked of
 * lines that no dialect knows, where a wrong yes is a refusal with a reason, and a wrong no is a call that nobody judged.
 */
export function carriesCall(line: JsonObject): boolean {
  // A list of what is left to see, since a line may nest deeper than the stack.
  const pending: object[] = [line];
  const seen = new Set<object>(pending);
  while (pending.length > 0) {
    const value = pending.pop()!;
    if (isRecord(value) && isCall(value)) return true;
    for (const inner of Object.values(value) as unknown[]) {
      if (typeof inner !== "object" || inner === null || seen.has(inner)) continue;
      seen.add(inner);
      pending.push(inner);
    }
  }
  return namesCommand(line);
}

function isCall(object: JsonObject): boolean {
  const fields = new Map<string, unknown>();
  for (const [name, value] of Object.entries(object)) {
    const isEmpty = value == null || (Array.isArray(value) && value.length === 0);
    if (!isEmpty) fields.set(plain(name), value);
  }
  for (const [name, value] of fields) {
    if (name === "tool" || TOOL_FIELD.test(name) || ID_FIELD.test(name)) return true;
    if (KIND_FIELD.test(name) && typeof value === "string" && CALL_KIND.test(plain(value))) return true;
  }
  const isNamed = typeof (fields.get("name") ?? fields.get("function")) === "string";
  return isNamed && ARGUMENT_FIELDS.some((name) => fields.has(name));
}

/** A hook that is only for the shell names no tool. Deeper down, `command` is as often a server's or a task's. */
function namesCommand({ command }: JsonObject): boolean {
  return typeof command === "string" || Array.isArray(command);
}

function plain(name: string): string {
  return name.toLowerCase().replace(/[^a-z]/g, "");
}
