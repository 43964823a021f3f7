import { BUILT_IN_FORMATS } from "../dist/formats/built-in-formats.js";
import { RULES } from "../dist/repair/rule-list.js";

/** A rule's own level, and then the formats and targets that set another. */
function levelsOf({ id, severity }) {
  const setters = BUILT_IN_FORMATS.flatMap(({ name, traits, targets = {} }) => [
    [`\`${name}\``, traits],
    ...Object.entries(targets).map(([target, one]) => [`the target \`${target}\``, one.traits]),
  ]);
  const exceptions = ["error", "warning", "doubt", "off"].flatMap((level) => {
    const names = setters.filter(([, traits]) => traits?.levels?.[id] === level).map(([name]) => name);
    return names.length > 0 ? `${level} for ${[...new Set(names)].join(", ")}` : [];
  });
  return [severity, ...exceptions].join("; ");
}

/** The table of repair rules. */
export function rulesPage() {
  const rows = RULES.map((rule) => `| \`${rule.id}\` | ${rule.docs[0]} | ${rule.docs[1]} | ${levelsOf(rule)} |`);
  return `---
title: Repair rules
---

<!-- Generated from src/repair/rules/ by \`npm run generate\`. -->

# Repair rules

These are the faults that [\`check\` finds and \`repair\` mends](../guides/mend-a-history.md), in the order in which they are mended. Each has
a level, which depends on the format and the provider:

| Level | Means | \`check\` | \`repair\` |
|---|---|---|---|
| error | The request is rejected, or content is lost | Exits 1 | Mends it |
| warning | The history's owner copes | Warns | Mends it |
| doubt | It may be intended | Warns | Mends it only with \`--mend RULE\` |
| off | It is no fault here | | |

In a transcript, a fault that only gets a request rejected is a doubt once a later answer shows that the request was taken.

| Rule | Fault | Mend | Level |
|---|---|---|---|
${rows.join("\n")}

A format can give three kinds of fault a level apart from their rule's: \`late-result\` (a \`displaced-result\` that comes
after its call), \`empty-call-list\` (of \`empty-content\`), and \`orphan-by-name\` (an \`orphan-result\` that has no id).
`;
}
