// A failure names the page of its requirement, and that page is there for the user to open.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { loadFixtures } from "../src/conformance/load-fixtures";
import { SPEC, specPageOf } from "../src/conformance/spec";
import { ROOT, scratch, toolpact } from "./run-cli";

const FAULTY = join(ROOT, "conformance/mutants/PAIR-3.failure-as-success.js");
const conform = (args, cwd = ROOT) => toolpact(["conform", ...args], { cwd });

/** The text under the heading that a page's anchor names. */
function sectionAt(specPage) {
  const [file, anchor] = specPage.split("#");
  const sections = readFileSync(join(ROOT, file), "utf8").split(/^## /m);
  return sections.find((section) => section.split("\n")[0].toLowerCase() === anchor);
}

test.each(SPEC.requirements)(
  "$id stands at the page and anchor that a failure names, with its cases",
  (requirement) => {
    const section = sectionAt(specPageOf(requirement.id));
    expect(section).toContain(requirement.text);
    for (const { id, requirements } of loadFixtures())
      expect([id, section.includes(`\`${id}\`:`)]).toEqual([id, requirements.includes(requirement.id)]);
    if (requirement.kind !== "runner") expect(section).toMatch(/^- `/m);
  },
);

test("the package has each page", () => {
  const packed = spawnSync("npm", ["pack", "--dry-run", "--json", "--ignore-scripts"], { cwd: ROOT, encoding: "utf8" });
  const files = JSON.parse(packed.stdout)[0].files.map(({ path }) => path);
  for (const { id } of SPEC.requirements) expect(files).toContain(specPageOf(id).split("#")[0]);
});

test.each(["text", "junit", "markdown"])("a failure in the %s report names its page", (reporter) => {
  const { stdout } = conform([FAULTY, "--only", "S3", "--reporter", reporter]);
  expect(stdout).toContain("spec: docs/spec/pairer.md#pair-3\n");
});

test("a page outside the working folder is named in full", () => {
  const { stdout } = conform([FAULTY, "--only", "S3"], scratch());
  expect(stdout).toContain(`spec: ${join(ROOT, "docs/spec/pairer.md#pair-3")}\n`);
});

test("in the JSON report a failure has its page, and a pass has none", () => {
  const [{ results }] = conform([FAULTY, "--only", "S1", "--only", "S3", "--reporter", "json"]).json;
  expect(results.map(({ id, specPage }) => [id, specPage])).toEqual([
    ["pair/S1", undefined],
    ["pair/S3", "docs/spec/pairer.md#pair-3"],
  ]);
});

test("a provider that throws is sent to the requirement that this breaks", () => {
  const cwd = scratch({ "p.js": 'module.exports = { apiVersion: 1, name: "p", pairer: { pair() { throw 1; } } }' });
  expect(conform(["./p.js", "--only", "S1"], cwd).stdout).toContain("docs/spec/all.md#all-3\n");
});

test("a user's own requirement has no page", () => {
  const ours = {
    id: "ours/never",
    description: "a case that fails",
    requirements: ["OURS-1"],
    op: "pair",
    input: { events: [] },
    expect: { result: [1] },
  };
  const cwd = scratch({ "fixtures/ours.json": { version: 1, kind: "pairer", cases: [ours] } });
  const { stdout } = conform(["hook-events", "--fixtures", "fixtures", "--only", "ours"], cwd);
  expect(stdout).toContain("FAIL  OURS-1");
  expect(stdout).not.toContain("spec:");
});

test("a fixture's text stays text in Markdown", () => {
  const text = "`a` <script>b</script> {@link c} | [d](e.md) *f* _g_ &amp; \\\n# h\n```";
  const program = `
    import MarkdownIt from "markdown-it";
    import { caseList, jsonFence } from "./scripts/spec/markdown.mjs";
    const text = process.argv[1];
    const list = caseList([{ id: "x", description: text }]);
    const tokens = new MarkdownIt({ html: true }).parse(list + "\\n\\n" + (await jsonFence({ text })), {});
    const inline = tokens.find(({ type }) => type === "inline").children.map(({ type, content }) => [type, content]);
    console.log(JSON.stringify({ list, inline, fenced: JSON.parse(tokens.at(-1).content) }));`;
  const run = spawnSync(process.execPath, ["--input-type=module", "-e", program, text], {
    cwd: ROOT,
    encoding: "utf8",
  });
  const { list, inline, fenced } = JSON.parse(run.stdout);
  expect(inline).toEqual([
    ["code_inline", "x"],
    ["text", `: ${text}`],
  ]);
  expect(fenced).toEqual({ text });
  // TypeDoc finds tags and links before Markdown is parsed.
  expect(list).not.toMatch(/\{@|\]\(/);
});
