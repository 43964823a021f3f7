import { join } from "node:path";
import { runConformance } from "../src/conformance";
import { ROOT, scratch, toolpact } from "./run-cli";

const FORMAT = join(ROOT, "templates/format.js");
const prompt = { speaker: "person", says: "Go." };
const call = { speaker: "model", runs: [{ run: "r1", program: "ls", with: {} }] };
const result = { speaker: "program", run: "r1", gave: "a.txt" };
const lines = (...entries) => entries.map((entry) => JSON.stringify(entry) + "\r\n").join("");

const folder = scratch({
  "document.json": JSON.stringify({ turns: [prompt, call, result] }),
  "foreign.jsonl": lines({ role: "assistant", content: [{ type: "tool_use", id: "a", name: "Bash", input: {} }] }),
  "healthy.jsonl": "\uFEFF" + lines(prompt, call, result),
  "mended.jsonl": lines(prompt, call, prompt),
  "words.json": "Not JSON.",
});

test("a sample passes only if the format takes it, and a repair leaves it alone", async () => {
  const { results } = await runConformance(require(FORMAT), { samples: [folder], only: ["format/sample"] });
  expect(results).toMatchObject([
    { status: "passed" },
    { status: "failed", message: expect.stringContaining("is read as the format anthropic") },
    { status: "passed" },
    { status: "failed", message: expect.stringContaining("unanswered-call") },
    { status: "failed", message: expect.stringContaining("not JSON") },
  ]);
});

test("the report says when no sample was named", async () => {
  const causesWith = async (samples) =>
    (await runConformance(require(FORMAT), { samples })).notChecked.map(({ cause }) => cause);
  expect(await causesWith(undefined)).toContain("samples");
  expect(await causesWith([join(folder, "healthy.jsonl")])).not.toContain("samples");
});

test("a sample that is missing, or that no format could read, is refused", async () => {
  await expect(runConformance(require(FORMAT), { samples: [join(folder, "gone.json")] })).rejects.toThrow("gone.json");
  await expect(runConformance("hook-events", { samples: [folder] })).rejects.toThrow("no history format");
});

test("a failed sample can be run again by the printed command", () => {
  const flags = ["--samples", "mended.jsonl", "--only", "format/sample/mended.jsonl"];
  const { stdout, status } = toolpact(["conform", FORMAT, ...flags], { cwd: folder });
  expect(stdout).toContain(flags.join(" "));
  expect(status).toBe(1);
});
