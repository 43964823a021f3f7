import type { Declared } from "./harness/protocol";
import { isCode } from "./laws/everyday-requests";
import type { ConformanceOptions } from "./options";
import type { NotChecked } from "./report";

/** What no law can tell of the formats, the dialects and the policies in code. */
export function beyondLaws(providers: readonly Declared[], { samples = [] }: ConformanceOptions): NotChecked[] {
  return providers.flatMap((declared) => {
    const gaps: NotChecked[] = [];
    if (declared.kind === "format" && samples.length === 0)
      gaps.push({
        cause: "samples",
        what: "Real histories: whether it reads their documents, rewinds, compactions and other spellings",
        how: "Name healthy files with --samples PATH, or with runConformance's samples option.",
      });
    if (declared.kind === "format")
      gaps.push({
        cause: "intent",
        what: "Whether its host, traits and targets are true, and its display, sessionOf, subagents, innerCalls, requests and withHeld",
        how: "Try check, timeline and decide on real sessions, and give a repaired one to its agent.",
      });
    if (declared.kind === "dialect")
      gaps.push({
        cause: "intent",
        what: "Whether the real agent sends other lines or fields than the examples, obeys the replies, can ask, and tells its folder as the dialect says",
        how: "Take an example of each kind of line from its real events, and run doctor on it.",
      });
    if (declared.kind === "policy" && isCode(declared))
      gaps.push({
        cause: "intent",
        what: "Whether a policy in code decides as you mean, has rules that no request set off, or reads files or the environment",
        how: "Add an example for each rule, and one that it must leave alone.",
      });
    return gaps.map((gap) => ({ ...gap, provider: declared.name, kind: declared.kind }));
  });
}
