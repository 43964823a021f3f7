import fc from "fast-check";
import { join } from "node:path";
import { scratch } from "../../test/run-cli";
import { draftOf, isSure } from "./draft";
import { readEvents } from "../formats/read-events";
import { TextSource } from "./text-source";

function draft(line) {
  const block = Buffer.from(`"x"\n${line}\n"y"\n`).subarray(1);
  return draftOf(block, new DataView(block.buffer, block.byteOffset, block.length), 3, block.length - 4);
}

const text = fc
  .tuple(
    fc.string({ unit: fc.constantFrom("a", '"', "\\", "\n", "é", "🌱", "}"), maxLength: 6 }),
    fc.constantFrom(1, 1, 40, 500),
  )
  .map(([unit, times]) => unit.repeat(times));

test("a draft has the line's structure, and each string in it is right or is not sure", () => {
  let cuts = 0;
  fc.assert(
    fc.property(fc.array(fc.array(text, { maxLength: 3 }), { maxLength: 4 }), (value) => {
      const drafted = JSON.parse(draft(JSON.stringify(value)));
      cuts += drafted.flat().filter((one) => one === "\xff").length;
      const right = (one, row, column) => (isSure(one) ? one : value[row][column]);
      expect(drafted.map((ones, row) => ones.map((one, column) => right(one, row, column)))).toEqual(value);
    }),
    { seed: 1, numRuns: 500 },
  );
  expect(cuts).toBeGreaterThan(100);
});

test("a draft that cuts what is no string does not parse", () => {
  expect(() => JSON.parse(draft(JSON.stringify({ a: Array(900).fill(1), b: "after" })))).toThrow(SyntaxError);
});

test("long lines give the same calls, and the same warning, as short ones", () => {
  const read = (padding) => {
    const line = (type, block) => JSON.stringify({ type, message: { content: [block] }, padding });
    const lines = ["a", "é", "b".repeat(900)].flatMap((id) => [
      line("assistant", { type: "tool_use", id, name: "Läs", input: { command: "échó ".repeat(400) } }),
      line("user", { type: "tool_result", tool_use_id: id, content: padding, is_error: id === "a" }),
    ]);
    lines.splice(3, 0, lines[1].slice(0, -9) + line("user", { type: "text", text: padding }));
    const folder = scratch({ t: lines.join("\n") });
    const warnings = [];
    return {
      ...readEvents(new TextSource(join(folder, "t"), undefined, "t"), (warning) => warnings.push(warning)),
      warnings,
    };
  };
  const [short, long] = [read("short"), read('é "long" '.repeat(400))];
  expect(long).toEqual(short);
  expect(long.events.map(({ tool_use_id }) => tool_use_id[0]).join("")).toBe("aaéébb");
  expect(long.events[2]).toMatchObject({ tool_name: "Läs", tool_input: expect.stringMatching(/^échó /) });
  expect(long.warnings).toEqual([expect.stringContaining("line 4: not valid JSON")]);
});
