import fc from "fast-check";
import { MCP_PREFIX } from "../../conversation/mcp-name";
import { own } from "../../json/record";
import { expectSame, expectValid, validatorOf } from "../expect";
import { SET } from "../harness/composed";
import type { Declared } from "../harness/protocol";
import { anyValue, expectTimeless, purityLaw } from "./any-provider";
import { isCode, probesOf, type Probe } from "./everyday-requests";
import { law, lawOver, type Law } from "./law";
import { bypassLaws } from "./policy-bypasses";
import { contractLaws } from "./policy-contract";
import { disguiseLaws } from "./policy-disguises";
import { keptArgumentLaws, rewriteLaw } from "./policy-rewrites";
import { spellingLaw } from "./policy-spelling";

const DECISION = {
  type: ["object", "null"],
  required: ["behavior"],
  properties: {
    behavior: { enum: ["allow", "ask", "deny"] },
    message: { type: "string" },
    updatedInput: { type: "object" },
    rule: { type: "string" },
  },
  if: { type: "object", properties: { behavior: { const: "deny" } } },
  then: { required: ["message"], properties: { message: { minLength: 1 } } },
};

const joined = (...pieces: string[]) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 5 }).map((parts) => parts.join(""));
const toolName = fc.oneof(
  fc.constantFrom("Bash", "Read", "Edit", "Write", "Grep", "WebFetch", "Agent"),
  joined("mcp", "__", "_", "a", "MCP", "mcp__"),
);
const text = joined("rm ", "-rf ", "git push", "npm test", " && ", "$(", '"', "/", "../", ".env", "https://a.example/");
const request = fc.record(
  {
    tool_name: toolName,
    input: fc.dictionary(
      fc.constantFrom("command", "file_path", "path", "url", "other"),
      fc.oneof(text, text, anyValue),
    ),
    cwd: fc.constant("/repo"),
  },
  { requiredKeys: ["tool_name", "input"] },
);

/** The laws of a ControlPolicy. */
export function policyLaws(provider: Declared): Law[] {
  const probes = probesOf(provider);
  const requests = probes.map((probe) => ({ request: probe }));
  const inputs = () => fc.record({ request });
  return [
    purityLaw("policy", () => inputs().map((input) => ({ op: "decide", input }))),
    law({
      id: "law/policy/decision",
      description: "the answer is a decision or no opinion, and a deny has a message",
      requirements: ["POLICY-1"],
      runs: 200,
      inputs,
      check: async (input, ask) => expectValid(validatorOf(DECISION), await ask("decide", input)),
    }),
    law({
      id: "law/policy/host-executes",
      description: "the prefix mcp__ alone decides",
      requirements: ["POLICY-2", "POLICY-3"],
      inputs,
      async check(input, ask) {
        const expected = input.request.tool_name.startsWith(MCP_PREFIX) ? "allow" : "deny";
        expectSame(expected, own(await ask("decide", input), "behavior"), "", "/behavior");
      },
    }),
    lawOver(requests, {
      id: "law/policy/everyday",
      description: "an everyday request gets a well-formed answer, and the same one each time",
      requirements: ["ALL-1", "POLICY-1"],
      since: "1.1",
      async check(input, ask) {
        const first = await ask("decide", input);
        expectValid(validatorOf(DECISION), first);
        expectSame(first, await ask("decide", input), "the same input gave another result ");
      },
    }),
    ...disguiseLaws(probes),
    rewriteLaw(requests),
    spellingLaw(requests),
    // A pack's rules are read by the engine, which sees to all this. So is the way in which policies are combined.
    ...(isCode(provider) && provider.name !== SET ? codeLaws(probes, provider) : []),
  ];
}

function codeLaws(probes: readonly Probe[], provider: Declared): Law[] {
  const requests = probes.map((request) => ({ request }));
  // One request for each tool and set of arguments.
  const shapes = new Map(
    probes.map((request) => [[request.tool_name, ...Object.keys(request.input)].join(), { request }]),
  );
  return [
    lawOver(requests, {
      id: "law/policy/timeless",
      description: "an everyday request gets the same answer at any time",
      requirements: ["ALL-1"],
      since: "1.2",
      check: (input, ask) => expectTimeless("decide", input, provider, ask),
    }),
    lawOver([...shapes.values()], {
      id: "law/policy/odd-arguments",
      description: "a request gets a well-formed answer though an argument is missing or of another type",
      requirements: ["POLICY-1"],
      since: "1.2",
      async check({ request }, ask) {
        for (const name of Object.keys(request.input))
          for (const value of [undefined, null, 7, "?"]) {
            const odd = { ...request, input: { ...request.input, [name]: value } };
            expectValid(validatorOf(DECISION), await ask("decide", { request: odd }));
          }
      },
    }),
    ...keptArgumentLaws(requests),
    ...bypassLaws(probes),
    ...contractLaws(probes, provider),
  ];
}
