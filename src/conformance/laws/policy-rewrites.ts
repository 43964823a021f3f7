import { isRecord, own } from "../../json/record";
import { shown } from "../../json/schema";
import { claudeTool } from "../../conversation/claude-tools";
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
