import fc from "fast-check";
import { shown } from "../../json/schema";
import type { ToolResult } from "../../mapping/tool-mapping";
import { expectSame, expectThat, expectValid, validatorOf } from "../expect";
import { law, type Law } from "./law";
import type { Sample } from "./tool-side";

const RESULT = {
  type: "object",
  required: ["content"],
  properties: { content: { type: "string" }, isError: { type: "boolean" } },
};

const line = fc.constantFrom("", "a.ts", "src/a.ts:3: x", "1\tone", "Error: no such file", "{", "null", "$& é🌱\r");
const content = fc.array(fc.oneof(line, fc.string()), { maxLength: 4 }).map((lines) => lines.join("\n"));

/** The law of a mapping that has `resultToClaude`. The harness itself sees a throw, or a change to the input. */
export function resultLaw(samples: () => fc.Arbitrary<Sample>): Law {
  const result = fc.record({ content, isError: fc.boolean() }, { requiredKeys: ["content"] });
  return law({
    id: "law/mapping/results",
    description: "any result of any call maps to a result, always the same, and an error stays an error",
    requirements: ["MAP-16"],
    since: "1.1",
    runs: 150,
    inputs: () => fc.tuple(samples(), result).map(([sample, given]) => ({ ...sample, result: given })),
    async check(input, ask) {
      const mapped = await ask<ToolResult>("resultToClaude", input);
      expectValid(validatorOf(RESULT), mapped);
      expectThat(!input.result.isError || mapped.isError, () => `an error became ${shown(mapped)}, which is none`);
      expectSame(mapped, await ask("resultToClaude", input), "the same input gave another result ");
    },
  });
}
