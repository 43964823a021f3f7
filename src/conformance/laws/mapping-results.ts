import fc from "fast-check";
import { shown } from "../../json/schema";
import { expectSame, expectThat } from "../expect";
import { law, lawOver, type Law } from "./law";
import type { Sample } from "./tool-side";
import { translateResult } from "./translate";

const line = fc.constantFrom("", "a.ts", "src/a.ts:3: x", "1\tone", "Error: no such file", "{", "null", "$& é🌱\r");
const content = fc.array(fc.oneof(line, fc.string()), { maxLength: 4 }).map((lines) => lines.join("\n"));

/** The law of a mapping that has `resultToClaude`. The harness itself sees a throw, or a change to the input. */
export function resultLaw(samples: () => fc.Arbitrary<Sample>): Law {
  const result = fc.record({ content, isError: fc.boolean() }, { requiredKeys: ["content"] });
  return law({
    id: "law/mapping/results",
    description: "any result of any call maps to a result, always the same, and an error stays an error",
    requirements: ["MAP-16"],
    runs: 150,
    inputs: () => fc.tuple(samples(), result).map(([sample, given]) => ({ ...sample, result: given })),
    async check(input, ask) {
      const mapped = await translateResult(ask, input);
      expectThat(!input.result.isError || mapped.isError, () => `an error became ${shown(mapped)}, which is none`);
      expectSame(mapped, await ask("resultToClaude", input), "the same input gave another result ");
    },
  });
}

/** A host's wrapper may take the first and last lines, so only those between must be kept. */
export function resultTextLaw(): Law {
  const calls = [
    { name: "Read", input: { file_path: "/repo/a.txt" } },
    { name: "Read", input: { file_path: "/repo/a.txt", offset: 40 } },
    { name: "Bash", input: { command: "cat a.txt" } },
    { name: "Other", input: {} },
  ];
  const trials = calls.flatMap((call) => [false, true].map((isError) => ({ call, isError })));
  return lawOver(trials, {
    id: "law/mapping/result-text",
    description: "a result keeps its lines, and plain output is no error",
    requirements: ["MAP-24"],
    derivesInputs: true,
    async check({ call, isError }, ask) {
      const lines = Array.from({ length: 400 }, (_, index) => `Line${900 - index}  é $& <b>  of text`);
      const mapped = await translateResult(ask, { call, result: { content: lines.join("\n"), isError } });
      expectThat(isError || !mapped.isError, () => `plain output of ${call.name} became an error`);
      let reached = 0;
      for (const text of lines.slice(3, -3)) {
        reached = mapped.content.indexOf(text, reached);
        expectThat(reached >= 0, () => `the line ${shown(text)} is lost, changed or moved in ${shown(mapped.content)}`);
      }
      const number = /^ *(\d+)\tLine900/.exec(mapped.content)?.[1];
      if (call.name === "Read" && number !== undefined)
        expectSame(call.input.offset ?? 1, Number(number), "the first line has the wrong number ", "/content");
    },
  });
}
