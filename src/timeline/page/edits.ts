import { diffArrays } from "diff";
import type { Toolpact } from "../../container/create-toolpact";
import { TOOL_MAPPING } from "../../container/tokens";
import { isRecord, own } from "../../json/record";
import type { ToolCall, ToolMapping } from "../../mapping/tool-mapping";
import { attributed } from "../../text/input-error";

/** One text that takes the place of another. */
export interface Edit {
  before: string;
  after: string;
}

/** Gives the edits that a call makes; none for a call that is no edit. */
export type EditReader = (name: string, input: unknown) => Edit[];

/** A search for the shortest diff takes time by the square of its length, so it stops at this many changed lines. */
const MOST_CHANGED_LINES = 200;

/**
 * Reads edits in any host's spelling, by translating them into Claude's. Most formats do not say whose tools they hold,
 * so each host that has a tool of that name for Claude's Edit is asked.
 */
export function editReaderOf(toolpact: Toolpact): EditReader {
  const hosts = new Set(toolpact.container.resolveAll<ToolMapping>(TOOL_MAPPING).map(({ host }) => host));
  const mappings = Array.from(hosts, (host) => toolpact.mapping(host));
  return (name, input) => {
    if (!isRecord(input)) return [];
    const edits = editsOf({ name, input });
    if (edits.length > 0) return edits;
    for (const mapping of mappings) {
      if (mapping.toClaudeName(name) !== "Edit") continue;
      const { calls } = attributed(`the mapping of ${mapping.host}`, () => mapping.toClaude({ name, input }));
      const translated = calls.flatMap(editsOf);
      if (translated.length > 0) return translated;
    }
    return [];
  };
}

/** The edits of a call in Claude's spelling. MultiEdit has a list of them. */
function editsOf({ input }: ToolCall): Edit[] {
  const candidates: unknown[] = Array.isArray(input.edits) ? input.edits : [input];
  return candidates.flatMap((candidate) => {
    const before = own(candidate, "old_string");
    const after = own(candidate, "new_string");
    return typeof before === "string" && typeof after === "string" && before !== after ? { before, after } : [];
  });
}

/** Each line of an edit, led by `-`, `+` or a space. */
export function diffText({ before, after }: Edit): string {
  const [oldLines, newLines] = [linesOf(before), linesOf(after)];
  const led = (sign: string, lines: string[]) => lines.map((line) => sign + line);
  const changes = diffArrays(oldLines, newLines, { maxEditLength: MOST_CHANGED_LINES });
  if (!changes) return [...led("-", oldLines), ...led("+", newLines)].join("\n");
  const lines = changes.flatMap(({ added, removed, value }) => {
    if (added) return led("+", value);
    return led(removed ? "-" : " ", value);
  });
  return lines.join("\n");
}

function linesOf(text: string): string[] {
  return text === "" ? [] : text.split("\n");
}
