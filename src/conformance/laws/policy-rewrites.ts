import { sameJson } from "../../json/difference";
import { isRecord, own, type JsonObject } from "../../json/record";
import { shown } from "../../json/schema";
import { claudeTool } from "../../conversation/claude-tools";
import type { Ask } from "../case";
import { expectSame, expectThat } from "../expect";
import type { Probe } from "./everyday-requests";
import { lawOver, type Law } from "./law";

/** The law of `updatedInput`, which replaces the whole input and is then judged again. */
export function rewriteLaw(requests: readonly { request: Probe }[]): Law {
  return lawOver(requests, {
    id: "law/policy/rewrite",
    description: "a rewrite keeps the required arguments, and the policy accepts it as it is",
    requirements: ["POLICY-6"],
    async check({ request }, ask) {
      const decision = await ask("decide", { request });
      const input = own(decision, "updatedInput");
      if (!isRecord(input) || own(decision, "behavior") === "deny") return;

      const schema = claudeTool(request.tool_name)?.schema;
      for (const name of (schema?.required ?? []) as string[]) {
        expectThat(
          request.input[name] === undefined || input[name] !== undefined,
          () => `the rewrite ${shown(input)} drops "${name}", which ${request.tool_name} requires`,
        );
      }
      for (const [name, before] of Object.entries(request.input)) {
        const isKnown = own(schema?.properties, name) !== undefined;
        expectThat(
          !isKnown || input[name] === undefined || typeof input[name] === typeof before,
          () => `the rewrite changes the type of "${name}": ${shown(before)} becomes ${shown(input[name])}`,
        );
      }

      const again = await ask("decide", { request: { ...request, input } });
      expectThat(own(again, "behavior") !== "deny", () => `it denies its own rewrite, ${shown(input)}`);
      expectSame(input, own(again, "updatedInput") ?? input, "it rewrites its own rewrite ");
    },
  });
}

/** Harmless values for arguments that a call may have besides those that a rule is about. */
const FURTHER_ARGUMENTS: JsonObject = {
  description: "Do the work",
  timeout: 1000,
  run_in_background: true,
  offset: 2,
  limit: 3,
  replace_all: true,
  path: "src",
  output_mode: "content",
  "-i": true,
};

/** The laws that a rewrite, which replaces the whole input, carries over what it is not about. */
export function keptArgumentLaws(requests: readonly { request: Probe }[]): Law[] {
  const keeps = (isJudged: (tool: string, name: string) => boolean) => async (input: { request: Probe }, ask: Ask) => {
    const { request } = input;
    if (!(await rewriteOf(request, ask))) return;
    const known = claudeTool(request.tool_name)?.schema.properties;
    const further = Object.entries(FURTHER_ARGUMENTS).filter(([name]) => own(known, name));
    const all = { ...Object.fromEntries(further), an_unknown_argument: 1, ...request.input };
    for (const [name, value] of Object.entries(all).filter(([name]) => isJudged(request.tool_name, name))) {
      const rewrite = await rewriteOf({ ...request, input: { ...request.input, [name]: value } }, ask);
      if (!rewrite || sameJson(rewrite[name], value)) continue;
      // A label may well be changed, to tell of the rewrite.
      if (name in rewrite && isLabel(request.tool_name, name)) continue;
      // A policy that means to change an argument does so again when it is put back, or denies the call.
      const restored = { ...request, input: { ...rewrite, [name]: value } };
      const again = await ask("decide", { request: restored });
      const settled = own(again, "updatedInput") ?? restored.input;
      expectThat(
        own(again, "behavior") === "deny" || !sameJson(own(settled, name), value),
        () =>
          `the rewrite ${shown(rewrite)} ${name in rewrite ? "changes" : "drops"} "${name}", which the policy has nothing against. Spread the input first.`,
      );
    }
  };
  return [
    lawOver(requests, {
      id: "law/policy/rewrite-keeps-labels",
      description: "a rewrite keeps the arguments that only label the call",
      requirements: ["POLICY-11"],
      check: keeps(isLabel),
    }),
    lawOver(requests, {
      id: "law/policy/rewrite-keeps-arguments",
      description: "a rewrite keeps the other arguments that the policy has nothing against",
      requirements: ["POLICY-12"],
      check: keeps((tool, name) => !isLabel(tool, name)),
    }),
  ];
}

function isLabel(tool: string, name: string): boolean {
  return claudeTool(tool)?.cosmetic?.includes(name) === true;
}

async function rewriteOf(request: Probe, ask: Ask): Promise<JsonObject | undefined> {
  const decision = await ask("decide", { request });
  const input = own(decision, "updatedInput");
  return isRecord(input) && own(decision, "behavior") !== "deny" ? input : undefined;
}
