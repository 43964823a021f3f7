import { relative } from "node:path";
import type { JsonObject } from "../json/record";
import { countOf } from "../policy/suggestions/choose-rules";
import { counted, printable, printableJson } from "../text/printable";
import { section } from "../text/table";
import type { Suggestions } from "./rule-suggester";

const MOST_KINDS_SHOWN = 10;

/** What is left open and why, and then the rules to paste. */
export function suggestionLines(suggestions: Suggestions): string[] {
  const { rules, unsettled } = suggestions;
  const rows = unsettled
    .slice(0, MOST_KINDS_SHOWN)
    .map(({ count, program, reason, example }) => [String(count), program, reason, example]);
  const others = countOf(unsettled.slice(MOST_KINDS_SHOWN));
  if (others > 0) rows.push([String(others), "others"]);
  const left = section(`No rule is suggested for ${counted(countOf(unsettled), "call")}:`, rows);
  return rules.length === 0 ? left : [...left, ...countLines(suggestions), "", ...pasteLines(suggestions)];
}

function countLines({ rules }: Suggestions): string[] {
  const total = rules.reduce((sum, { settles }) => sum + settles, 0);
  const rows = rules.map(({ rule, settles, alone, needed_by }) => {
    const notes: string[] = [];
    if (alone < settles) notes.push(`${settles - alone} of them only with rules above`);
    if (needed_by > settles) notes.push(`rules below need it for ${counted(needed_by - settles, "call")}`);
    return [String(settles), rule.id!, notes.join("; ")];
  });
  return section(`Suggested rules would settle ${counted(total, "call")}:`, rows);
}

function pasteLines({ rules, target: { pack, file } }: Suggestions): string[] {
  const lines = rules.map(({ rule }, index) => {
    const isLastOfPack = index === rules.length - 1 && pack.rules.length === 0;
    return `  ${printableJson(JSON.stringify(rule))}${isLastOfPack ? "" : ","}`;
  });
  if (file) return [`Paste at the top of "rules" in ${printable(relative(".", file.path))}:`, ...lines];
  const opening = JSON.stringify(pack).replace(/\]\}$/, "");
  return ["Save this as suggested.json, and give it as one more --policy:", opening, ...lines, "]}"];
}

/** The same for a program. `pack` is the file that the rules are for, or null if they are for a new pack. */
export function suggestionJson({ rules, unsettled, target }: Suggestions): JsonObject {
  return {
    pack: target.file?.path ?? null,
    suggestions: rules,
    unsettled: unsettled.map(({ count, ...kind }) => ({ ...kind, calls: count })),
  };
}
