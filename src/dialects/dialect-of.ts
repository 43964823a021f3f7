import type { JsonObject } from "../json/record";
import type { EventDialect } from "./event-dialect";

/** The dialect that knows a line. A later one is asked first, so that a plugin comes before the built-ins. */
export function dialectOf(dialects: readonly EventDialect[], line: JsonObject): EventDialect | undefined {
  return dialects.findLast((dialect) => dialect.recognises(line));
}
