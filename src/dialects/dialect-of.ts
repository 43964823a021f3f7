import type { JsonObject } from "../json/record";
import type { EventDialect } from "./event-dialect";

/** The dialect that knows a line. A later one is asked first, so that a plugin comes before the built-ins. */
export function dialectOf(dialects: readonly EventDialect[], line: JsonObject): EventDialect | undefined {
  // This is asked of every line of a log, and Node 20 does not optimise `findLast`.
  for (let index = dialects.length - 1; index >= 0; index--) {
    if (dialects[index]!.recognises(line)) return dialects[index];
  }
  return undefined;
}
