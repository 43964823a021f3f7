import { lawsOf } from "../dist/conformance/laws/index.js";
import { loadFixtures } from "../dist/conformance/load-fixtures.js";
import { SPEC } from "../dist/conformance/spec.js";

const HEADINGS = {
  all: "Every provider",
  runner: "Declarations, and the set as a whole",
  pairer: "Pairer",
  conversation: "Conversation functions",
  reorderer: "Reorderer",
  mapping: "ToolMapping",
  policy: "ControlPolicy",
  dialect: "EventDialect",
  format: "HistoryFormat",
  control: "Control protocol",
  stream: "Stream events",
  replay: "Replay",
  repair: "Repair of histories",
};

/** The spec, with the table from requirement to cases. */
export function specPage() {
  const fixtures = loadFixtures();
  const schema = { type: "object", properties: { ARGUMENT: {} } };
  const tools = [{ claude: "TOOL", host: "TOOL", schemas: { claude: schema, host: schema } }];
  const laws = Object.keys(HEADINGS).flatMap((kind) =>
    lawsOf({ name: "", kind, track: true, tools, format: "anthropic" }),
  );
  const casesOf = (id) =>
    [...fixtures, ...laws].filter(({ requirements }) => requirements.includes(id)).map((one) => `\`${one.id}\``);
  const sections = Object.entries(HEADINGS).flatMap(([kind, heading]) => [
    `## ${heading}`,
    "",
    "| Id | Requirement | Cases |",
    "|---|---|---|",
    ...SPEC.requirements
      .filter((requirement) => requirement.kind === kind)
      .map(({ id, level, profile, since, text }) => {
        const cases = casesOf(id).join(" ") || "The runner's own check";
        return `| ${id} | **${level}**${profile ? `, profile \`${profile}\`` : ""}. ${text}${since ? ` Since ${since}.` : ""} | ${cases} |`;
      }),
    "",
  ]);
  return [
    "---\ntitle: Spec\n---\n",
    "<!-- Generated from conformance/ by `npm run generate`. -->\n",
    `# Spec ${SPEC.versions.at(-1)}\n`,
    "Ids are permanent. A broken MUST fails a run, and a broken SHOULD warns. A provider is held to a profile only when it",
    `claims it. There are ${fixtures.length} fixtures; the cases that start with \`law/\` run on generated input.\n`,
    ...sections,
  ].join("\n");
}
