import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, scratch } from "../../../test/run-cli";
import { runConformance } from "../index";
import { runWithDeclaration } from "../run-conformance";
import { failureFixtures } from "../save-failures";

jest.setTimeout(60_000);

const mutant = (file) => require(join(ROOT, "conformance/mutants", file));
const failed = ({ results }) => results.filter(({ status }) => status === "failed");

test.each([
  ["MAP-18.path-unquoted.js", (input) => JSON.stringify(input).includes("a;hostile")],
  ["MAP-19.only-the-first-item.js", (input) => Object.values(input).some((one) => Array.isArray(one) && one[2])],
  ["MAP-20.milliseconds-as-seconds.js", (input) => input.timeout === 120_000],
  ["MAP-27.count-as-last-line.json", (input) => input.offset === 40 && input.limit === 70],
])("%s is shown the call that failed, and its saved failure fails the same way", async (file, isFailing) => {
  const { report, declaration } = await runWithDeclaration([mutant(file)], { only: [file.split(".")[0]] });
  const [first] = failed(report);
  expect([first.input.call.input].filter(isFailing)).toHaveLength(1);

  const folder = scratch({});
  for (const [name, text] of failureFixtures([first], declaration)) writeFileSync(join(folder, name), text);
  const again = await runConformance(mutant(file), { fixtures: [folder], only: ["saved/*"] });
  expect(failed(again)).toMatchObject([{ message: first.message, input: first.input }]);
});

test("an unknown situation fails with the nearest name, and one of the author's own passes", async () => {
  const pack = mutant("MAP-28.situation-misspelt.json");
  const [{ message }] = failed(await runConformance(pack, { only: ["MAP-28"] }));
  expect(message).toContain('Write: unknown situation "new-foldr" in differences. Did you mean "new-folder"?');
  const tools = [{ ...pack.tools[0], differences: { "x-links": "It follows links." } }];
  expect(await runConformance({ ...pack, tools }, { only: ["MAP-28"] })).toMatchObject({ ok: true, passed: 1 });
});

test("a format is shown what it was asked to write", async () => {
  const results = failed(await runConformance(mutant("FORMAT-5.unknown-fields-dropped.js"), { only: ["FORMAT-5"] }));
  expect(JSON.stringify(results[0].input)).toContain("added_by_a_later_version");
  expect(JSON.stringify(results[0].derivedFrom)).not.toContain("added_by_a_later_version");
});
