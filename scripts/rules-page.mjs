import { RULES } from "../dist/repair/rule-list.js";

/** The rules of `check` and `repair`. */
export function rulesPage() {
  return [
    "---\ntitle: Repair rules\n---\n",
    "<!-- Generated from src/repair/rules/ by `npm run generate`. -->\n",
    "# Repair rules\n",
    "An error gets a request rejected, or loses content. A warning does not fail `check`. The rules mend in this order.\n",
    "| Rule | Severity | Fault | What `repair` does |",
    "|---|---|---|---|",
    ...RULES.map(({ id, severity, docs }) => `| \`${id}\` | ${severity} | ${docs.join(" | ")} |`),
    "",
  ].join("\n");
}
