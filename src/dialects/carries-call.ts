import type { JsonObject } from "../json/record";

/** Whether a line that no dialect knows seems to speak of a tool call. */
export function carriesCall(line: JsonObject): boolean {
  return Object.keys(line).some((key) => /^tool_?(name|input|args|call|use_?id|call_?id)$/i.test(key));
}
