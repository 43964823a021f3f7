// The suite's cases, as the spec's pages list them and the site shows them.
import { loadHostFixtures } from "../../dist/conformance/host/host-fixtures.js";
import { lawsOf } from "../../dist/conformance/laws/index.js";
import { loadFixtures } from "../../dist/conformance/load-fixtures.js";
import { rewritesSettleLaw } from "../../dist/conformance/rewrites-settle.js";
import { REQUIREMENTS, SUBJECTS } from "../../dist/conformance/spec.js";

// A provider gets its laws by what it declares. This one declares everything, and has one tool with one argument.
const schema = { type: "object", properties: { ARGUMENT: {} } };
const DECLARES_ALL = {
  name: "",
  track: true,
  release: true,
  reply: true,
  relink: true,
  create: true,
  withId: true,
  replaceLog: true,
  reader: true,
  module: true,
  resultToClaude: true,
  format: "anthropic",
  tools: [{ claude: "TOOL", host: "HOST_TOOL", schemas: { claude: schema, host: schema } }],
};

// Two requirements apply only to some tools: to a Read with a first line, and to one that excuses an argument.
const lines = { type: "object", properties: { offset: {}, pages: {} } };
const READ = { claude: "Read", host: "HOST_TOOL", cosmetic: ["pages"], schemas: { claude: lines, host: lines } };
const lawsOfRead = lawsOf({ name: "", kind: "mapping", tools: [READ] }).filter(({ requirements }) =>
  requirements.some((id) => ["MAP-21", "MAP-27"].includes(id)),
);

// Another applies only where a second tool could stand in for the first.
const OTHER = { claude: "OTHER", host: "OTHER", schemas: { claude: schema, host: schema } };
const fallbackLaws = lawsOf({ name: "", kind: "mapping", tools: [...DECLARES_ALL.tools, OTHER] }).filter(
  ({ id }) => id === "law/mapping/toHost/TOOL/fallback",
);

/** The cases with a stored input. */
export const FIXTURES = loadFixtures();

/** The cases with generated inputs. */
export const LAWS = [
  ...Object.keys(SUBJECTS).flatMap((kind) => lawsOf({ ...DECLARES_ALL, kind })),
  ...lawsOfRead,
  ...fallbackLaws,
  rewritesSettleLaw({ name: "", kind: "policy" }, []),
];

/** The calls that are run on a real host. */
export const HOST_CALLS = loadHostFixtures().map((call) => ({ ...call, requirements: ["HOST-1"] }));

/** The cases that test a requirement. */
export function casesOf(id) {
  // This one has no case of its own: it holds a pairer to a profile's.
  if (id === "PAIR-17") return LAWS.filter((law) => isInProfile(law, "live-hooks"));
  return [...FIXTURES, ...HOST_CALLS, ...LAWS].filter(({ requirements }) => requirements.includes(id));
}

function isInProfile(law, wanted) {
  return law.profile === wanted || law.requirements.some((id) => REQUIREMENTS.get(id).profile === wanted);
}
