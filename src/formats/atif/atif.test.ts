import { hostOfHistory } from "../../container/host-of-history";
import { storedBody } from "../../history/stored-history";
import { checkHistory, convertHistory, createToolpact, repairHistory } from "../../index";
import { atif } from "./atif";

const prompt = { source: "user", message: "Go." };
const done = { source: "agent", message: "Done." };
const result = (id, more = {}) => ({ source_call_id: id, content: `Output ${id}`, ...more });
const asking = (ids, ...results) => ({
  source: "agent",
  message: "",
  tool_calls: ids.map((id) => ({ tool_call_id: id, function_name: "bash", arguments: { command: "ls" } })),
  ...(results.length > 0 && { observation: { results } }),
});
const trajectory = (steps, more = {}) => ({
  schema_version: "ATIF-v1.7",
  agent: { name: "test", version: "1" },
  steps: steps.map((step, index) => ({ step_id: index + 1, ...step })),
  ...more,
});
const rulesIn = (body) => checkHistory(body).findings.map(({ rule, location }) => `${rule} ${location}`);
const resultsIn = (step) => atif.read({ step_id: 1, ...step }).parts.filter(({ type }) => type === "result");

test("a run may end in a call, but one that is passed over is a fault", () => {
  expect(checkHistory(trajectory([prompt, asking(["a"])]))).toEqual({ format: "atif", findings: [] });
  expect(rulesIn(trajectory([prompt, asking(["a"]), done]))).toEqual(["unanswered-call steps[1].tool_calls[0]"]);
});

test("results that name no call answer the open calls in order, and a batch's one output is its last call's", () => {
  const contents = (step) => resultsIn(step).map(({ id, content }) => `${id}: ${content}`);
  expect(contents(asking(["a", "b", "c"], { content: "1" }, result("b"), { content: "3" }))).toEqual([
    "a: 1",
    "b: Output b",
    "c: 3",
  ]);
  const batch = asking(["a", "b"], { content: "screen" });
  expect(contents(batch)).toEqual([expect.stringMatching(/^a: .*together/), "b: screen"]);
  expect(rulesIn(trajectory([prompt, batch, { ...done, observation: batch.observation }, done]))).toEqual([]);
});

test.each([
  [undefined, undefined],
  [{ is_error: false }, "success"],
  [{ tool_result_is_error: true }, "failure"],
  [{ status: "success", exit_code: 2 }, "failure"],
  [{ status: "denied", is_error: true }, "denied"],
])("a result with the extra %j has the outcome %s", (extra, outcome) => {
  expect(resultsIn(asking(["a"], result("a", { extra })))[0].outcome).toBe(outcome);
});

test("a result goes back to its call's step, and the steps count from 1 again", () => {
  const late = { source: "agent", message: "", observation: { results: [result("a")] } };
  const given = trajectory([prompt, asking(["a"]), late, done], { final_metrics: { total_steps: 4 } });
  const mended = trajectory([prompt, asking(["a"], result("a")), done], { final_metrics: { total_steps: 3 } });
  expect(repairHistory(given).body).toEqual(mended);
});

test("a result that is made up has no field that its version lacks", () => {
  const keysIn = (schema_version) => {
    const { body } = repairHistory(trajectory([prompt, asking(["a"]), done], { schema_version }));
    return Object.keys(body.steps[1].observation.results[0]);
  };
  expect(keysIn("ATIF-v1.2")).toEqual(["source_call_id", "content"]);
  expect(keysIn("ATIF-v1.8")).toEqual(["source_call_id", "content", "extra"]);
});

test("an embedded trajectory is checked and mended by itself, at any depth", () => {
  const holding = (inner) => trajectory([prompt, asking(["a"], result("a"))], { subagent_trajectories: [inner] });
  const given = holding(holding(trajectory([prompt, asking(["a"]), done])));
  expect(rulesIn(given)).toEqual([
    "unanswered-call subagent_trajectories[0].subagent_trajectories[0].steps[1].tool_calls[0]",
  ]);
  const madeUp = result("a", { content: expect.stringContaining("unknown"), extra: { is_error: true } });
  expect(repairHistory(given).body).toEqual(holding(holding(trajectory([prompt, asking(["a"], madeUp), done]))));
});

test("what a compaction replaced is no longer checked", () => {
  const extra = { context_management: { type: "compaction", boundary: "replace" } };
  const compaction = { source: "system", message: "", observation: { results: [{ content: "So far" }] }, extra };
  expect(rulesIn(trajectory([prompt, asking(["a"]), compaction, done]))).toEqual([]);
});

test.each([
  ["codex", "codex"],
  ["Gemini CLI", "gemini-cli"],
  ["claude-code", undefined],
  ["openhands", undefined],
])("the tools of the agent %s are those of the mapping %s", (name, host) => {
  const toolpact = createToolpact();
  const origin = { source: "test", formats: toolpact.formats };
  expect(hostOfHistory(storedBody(trajectory([prompt], { agent: { name } }), ["steps"], origin), toolpact)).toBe(host);
});

test("a conversion gives what the environment said as a prompt, and maps the named agent's tools", () => {
  const typing = { source: "agent", message: "ls", observation: { results: [{ content: "a.txt" }] } };
  const given = trajectory([prompt, typing, asking(["a"], result("a"))], { agent: { name: "pi" } });
  expect(convertHistory(given, { to: "atif" }).history.steps).toMatchObject([
    { step_id: 1, source: "user", message: "Go." },
    { step_id: 2, source: "agent", message: "ls" },
    { step_id: 3, source: "user", message: "a.txt" },
    { step_id: 4, tool_calls: [{ function_name: "Bash" }], observation: { results: [{ content: "Output a" }] } },
  ]);
});
