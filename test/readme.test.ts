// Keeps the README equal to the program. Its commands are run by docs.test.ts.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createToolpact } from "../src";
import { ROOT } from "./run-cli";

const read = (file) => readFileSync(join(ROOT, file), "utf8");
const readme = read("README.md");

/** The names in code type that stand in the column whose heading ends in `(word)`. */
function namesInColumn(word) {
  const [table] = /(^\|.*\n)+/m.exec(readme);
  const [headings, , ...rows] = table
    .trim()
    .split("\n")
    .map((row) => row.split("|"));
  const column = headings.findIndex((heading) => heading.includes(`(${word})`));
  return new Set(rows.flatMap((cells) => [...cells[column].matchAll(/`(.*?)`/g)].map(([, name]) => name)));
}

test("the plugin that is shown is the one that is checked", () => {
  expect(readme).toContain("```js\n" + read("examples/allow-ls.mjs") + "```");
});

test("the table of what works where has each built-in host, dialect, format and target, and no other", () => {
  const { dialects, formats } = createToolpact();
  const packs = readdirSync(join(ROOT, "plugins"))
    .filter((file) => file.endsWith(".json"))
    .map((file) => JSON.parse(read(`plugins/${file}`)));
  const mappings = packs.filter(({ kind }) => kind === "mapping");

  expect(namesInColumn("host")).toEqual(new Set(mappings.map(({ host }) => host)));
  expect(namesInColumn("dialect")).toEqual(new Set(dialects.map(({ name }) => name)));
  expect(namesInColumn("format")).toEqual(new Set(formats.map(({ name }) => name)));
  expect(namesInColumn("target")).toEqual(new Set(formats.filter(({ create }) => create).map(({ name }) => name)));
});
