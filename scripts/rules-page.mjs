import { createToolpact } from "../dist/index.js";
import { RULES } from "../dist/repair/rule-list.js";

/** A rule's own level, and then the formats and targets that set another. */
function levelsOf({ id, severity }) {
  const setters = createToolpact().formats.flatMap(({ name, traits, targets = {} }) => [
    [`\`${name}\``, traits],
    ...Object.entries(targets).map(([target, one]) => [`the target \`${target}\``, one.traits]),
  ]);
  const exceptions = ["error", "warning", "doubt", "off"].flatMap((level) => {
    const names = setters.filter(([, traits]) => traits?.levels?.[id] === level).map(([name]) => name);
    return names.length > 0 ? `${level} for ${[...new Set(names)].join(", ")}` : [];
  });
  return [severity, ...exceptions].join("; ");
}

/** One fault under a heading of its own, so that a report's `[rule-id]` can be found and linked. */
function section({ id, fault, mend, levels }) {
  const paragraphs = [`### ${id}`, `${fault}.`, `**Mend:** ${mend}.`];
  if (levels !== "error") paragraphs.push(`**Level:** ${levels}.`);
  return paragraphs.join("\n\n");
}

// Only a file can have this fault, so it is found by src/sources/encoding-findings.ts and is not among the rules.
const INVALID_ENCODING = {
  id: "invalid-encoding",
  fault: "A line of the file has bytes that are not UTF-8",
  mend: "Keeps those bytes. In a line that must change they become U+FFFD, and that line is set aside as it was",
  levels: "warning",
};

// This is a fault of the repair itself, which src/repair/read-back.ts finds.
const FAILED_REPAIR = {
  id: "failed-repair",
  fault: "The mended history would be refused, or has an error that the repair did not foresee",
  mend: "None. The command makes no change, and `-o` gets a plain copy. `repairHistory` adds this to `remaining`",
  levels: "error",
};

/** The page of repair rules. */
export function rulesPage() {
  const faults = RULES.map((rule) => ({
    id: rule.id,
    fault: rule.docs[0],
    mend: rule.docs[1],
    levels: levelsOf(rule),
  }));
  return `---
title: Repair rules
order: 54
---

<!-- Generated from src/repair/rules/ by \`npm run generate\`. -->

# Repair rules

[\`check\` and \`repair\`](../guides/mend-a-history.md) end each finding with the name of a rule, such as \`[invalid-id]\`. Look it
up here to see what is wrong, and what \`repair\` will do about it.

## What repair promises

- A valid history comes back byte for byte. In a damaged one, whatever needed no change keeps its key order, its
  numbers and its escapes, even inside an entry that changes.
- The result is read back and checked before any of it is written, so after exit 0 \`check\` finds no error. A history
  that a repair would leave with no message stays as it is.
- The same input gives the same output, and a second repair changes nothing.
- A real result is moved, never replaced. One that can't stay a result is kept as labelled text.
- Signed thinking and unknown blocks are untouched. Some models reject thinking once anything before it has changed, so
  such a change carries a warning.
- Every change is reported with its place, and a guess is called a guess.
- In JSON lines, an entry is recovered when it is glued to others, indented, or has a trailing comma, a raw tab or line
  break in a string, a stray backslash, or a \`NaN\`, which becomes \`"NaN"\`.
- What is left out, such as the fragment of a torn line, is saved as \`OUT.left-out\`, or with \`-o -\` in a temporary
  folder. The report names that file, in JSON as \`leftOutFile\`.
- \`--in-place\` keeps the original as \`FILE.bak\`, and [writes the file whole or not at all](commands.md#output-files).

## Levels

How grave a fault is depends on the [format](formats.md), and on the [target](formats.md#stricter-providers), which is
the provider that gets the request.

| Level | Means | \`check\` | \`repair\` |
|---|---|---|---|
| error | There is evidence that the request is rejected, or content is lost | Exits 1 | Mends it |
| warning | The agent or the API copes | Warns | Mends it |
| doubt | It may be intended | Warns | Mends it only with \`--mend RULE\`, or the option \`mend\` |
| off | It is no fault here | Says nothing | Leaves it |

A fault that only gets a request rejected is a doubt once a later answer shows that the request was taken.

## The rules

They stand in the order in which they mend. A fault is an error unless its rule gives levels, of which the first holds wherever no other is named.

${[INVALID_ENCODING, ...faults, FAILED_REPAIR].map(section).join("\n\n")}
`;
}
