import { SPEC, SUBJECTS } from "../../dist/conformance/spec.js";
import { casesOf } from "./cases.mjs";
import { KINDS } from "./kinds.mjs";
import { caseList, page, plain, table } from "./markdown.mjs";

/** The requirements on a kind's page. */
export function requirementsOf(kind) {
  return SPEC.requirements.filter((requirement) => requirement.kind === kind);
}

/** A kind's requirements, each with the cases that test it. */
export function kindPage(kind, order) {
  const { title, intro, manual } = KINDS[kind];
  const links = ["[How to read the spec](index.md) explains levels, profiles and cases."];
  if (manual) links.unshift(`[The manual](../${manual}) shows how to use this.`);
  return page({ title, order }, [
    intro,
    links.join(" "),
    ...operations(kind),
    ...requirementsOf(kind).flatMap(section),
  ]);
}

function operations(kind) {
  if (!SUBJECTS[kind]) return [];
  const rows = Object.entries(SUBJECTS[kind].operations).map(([name, { input, optional = {}, result }]) => {
    const required = Object.keys(input).map((field) => `\`${field}\``);
    const others = Object.keys(optional).map((field) => `\`${field}\` (optional)`);
    return [`\`${name}\``, [...required, ...others].join(", "), result];
  });
  return ["A case gives its input to one of these operations:", table(["Operation", "Input", "Result"], rows)];
}

// The heading is the id alone, so that the anchor stays when a title is reworded.
function section({ id, title, level, profile, since, text }) {
  const terms = [level];
  if (profile) terms.push(`in the profile \`${profile}\``);
  if (since) terms.push(`since ${since}`);
  const cases = casesOf(id);
  return [
    `## ${id}`,
    `**${plain(title)}** (${terms.join(", ")})`,
    text,
    cases.length > 0
      ? caseList(cases)
      : "This has no stored case: the runner checks it on what the plugins and the host declare.",
  ];
}
