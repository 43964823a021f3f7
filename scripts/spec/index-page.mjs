import { SPEC } from "../../dist/conformance/spec.js";
import { FIXTURES, HOST_CALLS } from "./cases.mjs";
import { requirementsOf } from "./kind-page.mjs";
import { KINDS } from "./kinds.mjs";
import { page, requirementLink, table } from "./markdown.mjs";

/** How to read the spec, and its pages and profiles. */
export function indexPage(order) {
  const kinds = Object.entries(KINDS).map(([kind, { title, summary }]) => {
    const prefixes = new Set(requirementsOf(kind).map(({ id }) => id.replace(/-\d+$/, "")));
    return [`[${title}](${kind}.md)`, summary, [...prefixes].join(", ")];
  });
  return page({ title: "How to read the spec", order }, [
    `The spec says what a plugin must do, and \`toolpact conform\` checks it. This is version ${SPEC.versions.at(-1)}.
A plugin gives *providers*, such as a mapping or a policy, and each kind of provider has a page here. If you are new,
start with [the first scenarios](scenarios.md).`,
    table(["Page", "What it is about", "Ids"], kinds),
    "## Requirements",
    `Each of the ${SPEC.requirements.length} requirements has a permanent id, such as ${requirementLink("MAP-4")}.
To break a **MUST** fails a run, and to break a **SHOULD** only warns. A failure's \`spec:\` line names the page and the
anchor of its requirement, in the copy of these pages that is installed with the package.`,
    "## Cases",
    `Under each requirement stand the cases that test it. On the site, open a case to see its input and what is expected.
A law opens to a plugin that breaks it, with the failure, or else to an input and a sound answer. The stored cases
are in \`conformance/fixtures/\` and \`conformance/host/\`. To run one case, give its id to
\`toolpact conform --only\`.`,
    `- A *fixture* has a stored input, and either the expected result or a JSON Schema that the result must fit. There are
  ${FIXTURES.length}.
- A *law* states what holds for any input, and is tried on inputs that are generated or that the suite lists. Its id
  starts with \`law/\`. \`TOOL\`, \`HOST_TOOL\` and \`ARGUMENT\` stand for each that a mapping declares. A provider
  may get further laws from its own schemas and examples: \`toolpact conform PLUGIN --list\` lists them all.
- A *host call* is run on a real host, and its outcome is compared with Claude Code's. Its id starts with \`host/\`. There
  are ${HOST_CALLS.length}.`,
    "## Profiles",
    "A *profile* is an optional part of the spec. A provider is held to it only if it names it in its `profiles`.",
    table(["Profile", "Requirements"], profileRows()),
  ]);
}

function profileRows() {
  const profiles = new Set(SPEC.requirements.flatMap(({ profile }) => profile ?? []));
  return [...profiles].sort().map((profile) => {
    const ids = SPEC.requirements.filter((requirement) => requirement.profile === profile).map(({ id }) => id);
    return [`\`${profile}\``, ids.map(requirementLink).join(", ")];
  });
}
