import { carriesCall } from "../history/unread-calls";
import type { JsonObject } from "../json/record";
import type { HookEvent } from "../pairing/pairer";
import { InputError } from "../text/input-error";
import { dialectOf } from "./dialect-of";
import type { EventDialect } from "./event-dialect";

/**
 * Turns a host's lines into the hook events that a Pairer reads. A line that no dialect knows is kept as it is, unless
 * it carries a call.
 *
 * @param dialects - The `dialects` of an instance.
 * @throws {@link InputError} for a line that carries a call and that no dialect knows.
 */
export function toHookEvents(lines: readonly JsonObject[], dialects: readonly EventDialect[]): HookEvent[] {
  return lines.flatMap((line, index) => {
    const dialect = dialectOf(dialects, line);
    if (dialect) return dialect.toEvents(line);
    if (carriesCall(line)) throw new InputError(`event ${index + 1}`, unknownCall(dialects));
    return [line];
  });
}

/** Why a call in an unknown spelling is refused. */
export function unknownCall(dialects: readonly EventDialect[]): string {
  const known = dialects.map(({ name }) => name).join(", ");
  return `the event carries a tool call, but no dialect knows it (known: ${known}). A plugin can add one`;
}
