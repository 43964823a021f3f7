// Every real history, to every target. It is converted in this process, to be quick, unless the file has a torn line.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { test } from "node:test";
import { checkHistory, convertHistory, createToolpact } from "../../dist/index.js";
import langchain from "../../plugins/toolpact-langchain/plugin.js";
import { DATA, dataFiles, needsData, parseLines, scratch, toolpact as runToolpact } from "../support/project.mjs";

const toolpact = createToolpact({ plugins: [langchain] });
const TARGETS = createToolpact()
  .formats.filter(({ create }) => create)
  .map(({ name }) => name);

// The CLI was killed before it wrote a message.
const EMPTY = join(DATA, "recordings/claude-code/resume/real-sigkill-at-once.transcript.jsonl");

const FILES = [
  ...["public", "real"].flatMap((folder) => dataFiles(folder, /\.jsonl?$/)),
  ...dataFiles("recordings", /\.(transcript|rollout|input|session|contents)\.jsonl$|^pi\/.*\.jsonl$/),
].filter((file) => file !== EMPTY);

test("there are histories and targets to try", needsData, () => {
  assert.ok(FILES.length > 100 && TARGETS.length > 10, `${FILES.length} files, ${TARGETS.length} targets`);
});

/** The histories in a file, as values. Undefined if a line is torn. */
function historiesIn(file) {
  const text = readFileSync(file, "utf8");
  if (file.endsWith(".json")) return [JSON.parse(text)];
  const lines = parseLines(text);
  if (lines.length < text.trim().split(/\n+/).length) return undefined;
  return file.endsWith(".bodies.jsonl") ? lines : [lines];
}

function assertValueConverts(source, to) {
  const { history, calls } = convertHistory(source, { to, toolpact });
  const written = JSON.parse(JSON.stringify(history));
  const { findings } = checkHistory(written, { toolpact });
  assert.deepEqual(findings, [], `to ${to}: ${JSON.stringify(findings[0])}`);
  // One call may become several, but none may go.
  const readBack = convertHistory(written, { to, toolpact }).calls.total;
  assert.ok(readBack >= calls.total, `to ${to}: ${calls.total} calls became ${readBack}`);
}

function assertFileConverts(file) {
  const HOME = scratch();
  const outputs = TARGETS.map((to) => {
    const { status, stderr } = runToolpact(["convert", file, "--to", to, "-o", join(HOME, to)], { env: { HOME } });
    assert.equal(status, 0, `to ${to}: ${stderr}`);
    return join(HOME, to);
  });
  assert.equal(runToolpact(["check", ...outputs]).stdout, `${TARGETS.length} files checked: 0 errors, 0 warnings\n`);
}

for (const file of FILES)
  test(`${relative(DATA, file)} converts to every target, and passes check`, () => {
    const histories = historiesIn(file);
    if (!histories) assertFileConverts(file);
    else for (const history of histories) for (const to of TARGETS) assertValueConverts(history, to);
  });

test("a session with no message is refused", needsData, () => {
  assert.throws(() => convertHistory(historiesIn(EMPTY)[0], { to: "codex" }), /no message/);
});
