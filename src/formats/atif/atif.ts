import { UNKNOWN_OUTCOME } from "../../conversation/placeholder";
import type { EntryReading } from "../../history/entry-reading";
import type { EmbeddedHistory, HistoryFormat } from "../../history/history-format";
import { isRecord, nonEmpty, own, type JsonObject } from "../../json/record";
import { roundExamples, storedItems } from "../stored-fields";
import { readStep, replacementIn } from "./read-step";
import { createTrajectory, writeStep } from "./write-step";

/** A step, with what its place in the trajectory adds to it. */
function readAt(step: JsonObject, isLast: boolean): EntryReading | undefined {
  const reading = readStep(step);
  if (!reading) return undefined;
  const summary = replacementIn(step);
  // A trajectory that ends in a compaction with no summary goes on in another file, and is whole as it stands.
  if (summary !== undefined && (summary !== "" || !isLast))
    return { parts: [], timestamp: reading.timestamp, restarts: {}, summary: nonEmpty(summary) };
  if (!isLast || storedItems(own(step.observation, "results")).length > 0) return reading;
  // Many agents end their run with a call, such as `finish`, which nothing answers.
  const parts = reading.parts.map((part) => (part.type === "call" ? { ...part, needsNoResult: true } : part));
  return { ...reading, parts, endsRun: true };
}

/** Workflows and test reports have `steps` too. */
function isTrajectory({ schema_version, steps }: JsonObject): boolean {
  return /^ATIF/i.test(String(schema_version)) || storedItems(steps).some((step) => isRecord(step) && readStep(step));
}

function embedded({ steps, subagent_trajectories }: JsonObject): EmbeddedHistory[] {
  const starters = new Map<unknown, string | undefined>();
  for (const result of storedItems(steps).flatMap((step) => storedItems(own(own(step, "observation"), "results")))) {
    for (const reference of storedItems(own(result, "subagent_trajectory_ref")))
      starters.set(own(reference, "trajectory_id"), nonEmpty(own(result, "source_call_id")));
  }
  return storedItems(subagent_trajectories).map((trajectory, index) => {
    const agent = nonEmpty(own(trajectory, "trajectory_id")) ?? `subagent ${index + 1}`;
    return { path: ["subagent_trajectories", index], agent, startedBy: starters.get(agent) };
  });
}

/** Validators want the steps numbered from 1, and take no field that the trajectory's version lacks. */
function withEntries(body: JsonObject, list: readonly unknown[]): JsonObject {
  const resultsHaveExtra = !/^ATIF-v1\.[0-6]$/.test(String(body.schema_version));
  const before = new Set(storedItems(body.steps));
  const steps = list.map((step, index) => {
    if (!isRecord(step)) return step;
    const fitting = resultsHaveExtra || before.has(step) ? step : withoutErrorFlags(step);
    return fitting.step_id === index + 1 ? fitting : { ...fitting, step_id: index + 1 };
  });
  const totals = body.final_metrics;
  const countsSteps = isRecord(totals) && totals.total_steps === storedItems(body.steps).length;
  return { ...body, steps, ...(countsSteps && { final_metrics: { ...totals, total_steps: steps.length } }) };
}

/** The step without the flags that a repair has put on the results that it made up. */
function withoutErrorFlags(step: JsonObject): JsonObject {
  if (!isRecord(step.observation)) return step;
  const results = storedItems(step.observation.results).map((result) => {
    if (!isRecord(result) || !String(result.content).endsWith(UNKNOWN_OUTCOME)) return result;
    return { source_call_id: result.source_call_id, content: result.content };
  });
  return { ...step, observation: { ...step.observation, results } };
}

const exampleAnswer = {
  step_id: 2,
  source: "agent",
  message: "",
  tool_calls: [{ tool_call_id: "call_1", function_name: "bash", arguments: { command: "ls" } }],
};

/** A trajectory in the Agent Trajectory Interchange Format, versions 1.0 to 1.8. */
export const atif: HistoryFormat = {
  name: "atif",
  bodyField: "steps",
  // The standard lets a call go without a result, and asks only that a result names a call of its own step.
  traits: {
    results: "inline",
    levels: { "unanswered-call": "warning", "duplicate-result": "warning", "lone-surrogate": "warning" },
  },
  examples: roundExamples({ step_id: 1, source: "user", message: "List the files." }, exampleAnswer, {
    ...exampleAnswer,
    observation: { results: [{ source_call_id: "call_1", content: "a.txt" }] },
  }),
  listPath: (body) => (isTrajectory(body) ? ["steps"] : undefined),
  readBody: ({ agent }) => ({ agent: nonEmpty(own(agent, "name")) }),
  recognises: (step) => "step_id" in step && ["user", "agent", "system"].includes(step.source as string),
  read: readStep,
  sessionOf: ({ session_id }) => nonEmpty(session_id),
  reader: (list) => ({ read: (step, index) => readAt(step, index + 1 === list?.length) }),
  write: writeStep,
  withEntries,
  embedded,
  capacity: {
    mediaTypes: ["image/jpeg", "image/png", "image/gif", "image/webp"],
    mediaByUrl: true,
    mediaInResults: true,
  },
  create: (conversation) => ({ document: createTrajectory(conversation) }),
  display(step) {
    const summary = replacementIn(step);
    if (summary === undefined) return undefined;
    return { type: "system", subtype: "compaction", content: summary || (nonEmpty(step.message) ?? "") };
  },
};
