import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { runConformance } from "../src/conformance";
import { SDK_FUNCTIONS } from "../src/conformance/harness/sdk-functions";
import { MESSAGE_APIS } from "../src/conformance/laws/repair/message-apis";
import { loadFixtures } from "../src/conformance/load-fixtures";
import { REQUIREMENTS } from "../src/conformance/spec";
import { ROOT, scratch } from "./run-cli";

const pluginOf = (...plainFunctions) => ({ apiVersion: 1 as const, name: "mine", plainFunctions });

test("the judge rejects each damaged fixture, and accepts each valid one", () => {
  const fixtures = loadFixtures().filter(({ kind }) => kind === "repair");
  expect(fixtures.length).toBeGreaterThan(20);
  for (const { id, format, requirements, input } of fixtures) {
    const isAccepted = MESSAGE_APIS[format].objections(input.messages).length === 0;
    expect([id, isAccepted]).toEqual([id, requirements.includes("REPAIR-2")]);
  }
});

test("every plain kind can be given in a plugin", async () => {
  const { results } = await runConformance(pluginOf(...SDK_FUNCTIONS.plainFunctions), {
    only: ["CONV-1", "CONTROL-1", "STREAM-1", "REPLAY-1", "repair/anthropic"],
  });
  expect(results.filter(({ status }) => status === "failed" || status === "error")).toEqual([]);
  const kinds = results.flatMap(({ requirements }) => requirements.map((id) => REQUIREMENTS.get(id).kind));
  expect(kinds).toEqual(expect.arrayContaining(["conversation", "control", "stream", "replay", "repair"]));
});

test("it is the plugin's function that is checked", async () => {
  const { failed } = await runConformance(pluginOf({ kind: "replay", replayHistory: () => [] }));
  expect(failed).toBeGreaterThan(0);
});

test.each([
  [{ kind: "repairs" }, "/plainFunctions/0/kind: must be one of"],
  [
    { kind: "repair", format: "gemini", repair() {} },
    "/plainFunctions/0/format: must be one of: anthropic, openai-chat",
  ],
  [{ kind: "repair", format: "anthropic" }, "/plainFunctions/0/repair: must be a function"],
  [null, "/plainFunctions/0/kind"],
])("%j is refused with its place", async (functions, message) => {
  await expect(runConformance(pluginOf(functions))).rejects.toThrow(message);
});

test("a repair is checked over --exec", async () => {
  const program = join(scratch({}), "repair.js");
  writeFileSync(
    program,
    `const [{ repair }] = require(${JSON.stringify(join(ROOT, "conformance/mutants/sound/repair-chat.js"))}).plainFunctions;
    const declaration = { protocol: 1, providers: [{ name: "mine", kind: "repair", format: "openai-chat", profiles: ["lossless"] }] };
    require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
      const { id, op, input } = JSON.parse(line);
      console.log(JSON.stringify({ id, result: op === "start" ? declaration : repair(input.messages) }));
    });`,
  );
  const { results } = await runConformance([], { exec: `"${process.execPath}" "${program}"` });
  expect(results.filter(({ status }) => status !== "passed").map(({ id }) => id)).toEqual(["law/repair/lossless"]);
});
