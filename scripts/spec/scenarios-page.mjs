import { createToolpact, loadPlugin, pairToolEvents } from "../../dist/index.js";
import { FIXTURES } from "./cases.mjs";
import { caseList, jsonFence, page, requirementLink } from "./markdown.mjs";

const PAIRING = {
  S1: `A call succeeds. The two events have the same \`tool_use_id\`, so they become one pair, whose status is \`success\`.
The duration comes from the post.`,
  S2: `A call has started, and no post has come. It still gets a pair, so that a display can show it while it runs. The
status is \`in_progress\`, and \`post\` and \`duration_ms\` are null.`,
  S3: `A call fails. Its post is a PostToolUseFailure, so the status is \`failure\`. A Pairer that takes every post for a
success is caught here.`,
  S4: `A pre has no id, so no post could ever be joined with it. It gives no pair, and no error: one odd event must not
stop the pairing of the others.`,
};

/** The first cases of each contract. The results on the page are those that the built-in plugins give. */
export async function scenariosPage(order) {
  return page({ title: "First scenarios", order }, [
    `These few cases show what the main contracts are for. Each has its input, the result of the built-in plugin, and
the case that checks a result. To run one on a plugin of yours, name it: \`toolpact conform PLUGIN --only S3\`.`,
    ...(await pairing()),
    ...(await denyAndAllow()),
    ...(await globAsymmetry()),
  ]);
}

async function pairing() {
  const blocks = [
    "## Pairing a call with its outcome",
    `An agent reports a tool call with two hook events: the *pre* (PreToolUse) before the tool runs, and the *post*
(PostToolUse or PostToolUseFailure) after it. A \`Pairer\` joins the two. The results here are those of \`pairToolEvents\`.`,
  ];
  for (const [name, explanation] of Object.entries(PAIRING)) {
    const shown = await example(`pair/${name}`, ({ events }) => pairToolEvents(events));
    blocks.push(`### ${name}`, explanation, ...shown);
  }
  return blocks;
}

async function denyAndAllow() {
  const { policy } = createToolpact({ plugins: [await loadPlugin("host-executes")] });
  const decide = ({ request }) => policy.decide(request);
  return [
    "## Deciding who runs a tool",
    `When another program, the *host*, uses Claude Code as its model, the host runs the tools. Claude Code must not run
its own as well, or a command would run twice. It asks before it uses a tool, and a \`ControlPolicy\` answers. The policy
here is \`host-executes\`. Only a policy that claims the profile of that name is held to these two cases.`,
    "### Deny",
    "A tool that is built into Claude Code, such as Bash, is denied. A deny always has a message, which the model reads.",
    ...(await example("policy/deny", decide)),
    "### Allow",
    "A tool whose name starts with `mcp__` is allowed. It belongs to an MCP server, so Claude Code only passes the call on.",
    ...(await example("policy/allow", decide)),
  ];
}

async function globAsymmetry() {
  const mapping = createToolpact().mapping("pi");
  const toHost = ({ call }) => mapping.toHost(call);
  const toClaude = ({ call }) => mapping.toClaude(call);
  return [
    "## Glob asymmetry",
    `A \`ToolMapping\` translates calls between Claude and a host, and the two directions need not mirror each other.
Claude's Glob tool finds files by a pattern, and pi's tool for that is \`find\`. On the way back, both \`find\` and \`glob\`
become Glob. So a mapping can't be one table of names that is read in both directions: turned around, such a table either
forgets \`glob\`, or sends Glob to a tool that pi does not have. These cases are for mappings that claim the profile \`pi\`.`,
    "### Glob becomes find",
    ...(await example("map/glob-asymmetry/to-find", toHost)),
    "### find becomes Glob",
    ...(await example("map/glob-asymmetry/from-find", toClaude)),
    "### glob becomes Glob too",
    ...(await example("map/glob-asymmetry/from-glob", toClaude)),
  ];
}

async function example(id, run) {
  const fixture = FIXTURES.find((one) => one.id === id);
  return [
    "Input:",
    await jsonFence(fixture.input),
    "Result:",
    await jsonFence(await run(fixture.input)),
    `The requirement is ${requirementLink(fixture.requirements[0])}, and this is its case:`,
    caseList([fixture]),
  ];
}
