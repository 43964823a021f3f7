import { sameJson } from "../json/difference";
import { nonEmpty, type JsonObject } from "../json/record";
import type { MappingContext, ToolCall, ToolMapping } from "../mapping/tool-mapping";
import type { Reading } from "./readings";

/**
 * A search's arguments with guarded files left out, in the names that the call came in. It is undefined if the call is no
 * search, if nothing is to be left out, or if the host's tool can't say it.
 *
 * @param host - The mapping of the tools that really run. Absent if they are Claude's.
 */
export function narrowSearch(
  { call, mapping }: Reading,
  host: ToolMapping | undefined,
  context: MappingContext,
  hiddenGlobsOf: (search: ToolCall) => string[],
): JsonObject | undefined {
  const [search, ...others] = mapping?.toClaude(call, context).calls ?? [call];
  if (search?.name !== "Grep" || others.length > 0) return undefined;
  const hidden = [...new Set(hiddenGlobsOf(search))];
  if (hidden.length === 0) return undefined;
  // Most hosts take one glob only. In a list the last one wins, so the search's own can't bring a file back.
  const glob = [nonEmpty(search.input.glob), `!{${hidden.join(",")}}`].filter(Boolean).join(" ");
  const narrowed = { ...search, input: { ...search.input, glob } };
  if (!host) return narrowed.input;

  // A host may have several tools that search, and the call has shown which one it offers.
  const offered = mapping ? { ...context, hostTools: context.hostTools ?? [call.name] } : context;
  const [before, after] = [host.toHost(search, offered), host.toHost(narrowed, offered)];
  const [hostCall] = after.calls;
  const losesMore = after.notes.some((note) => !before.notes.includes(note));
  const tool = mapping ? call.name : before.calls[0]?.name;
  if (losesMore || after.calls.length !== 1 || hostCall!.name !== tool) return undefined;
  if (!mapping) return narrowed.input;
  // A translation there and back fills in defaults, so only the argument that took the glob is kept.
  const changed = Object.entries(hostCall!.input).filter(
    ([name, value]) => !sameJson(value, before.calls[0]?.input[name]),
  );
  return changed.length > 0 ? { ...call.input, ...Object.fromEntries(changed) } : undefined;
}
