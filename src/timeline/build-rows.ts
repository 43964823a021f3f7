import { nonEmpty, obtain } from "../json/record";
import type { Reorderer } from "../ordering/reorderer";
import type { ToolPair } from "../pairing/pairer";
import { messageOf } from "../text/decision-message";
import { factsOf, loggedDecision } from "./call-summary";
import type { Detail, Row } from "./model";
import { orderSteps } from "./order-steps";
import { noteStep, type Step, type Thread } from "./step";

const MAX_DEPTH = 20;

/** The rows of the main thread, in the Reorderer's order, with each subagent under the call that started it. */
export function buildRows([main, ...subagents]: readonly Thread[], reorderer: Reorderer): Row[] {
  const rows: Row[] = [];
  const waiting = new Set(subagents);
  const byStarter = new Map<unknown, Thread[]>();
  for (const thread of subagents)
    for (const key of [thread.startedBy, thread.agent]) if (key) obtain(byStarter, key, () => []).push(thread);

  function addThread({ steps, positions, isInLog }: Thread, depth: number): void {
    let open: { row: Row; id: unknown; agent?: unknown } | undefined;
    const close = () => {
      const started = open && depth < MAX_DEPTH ? [open.id, open.agent].flatMap((key) => byStarter.get(key) ?? []) : [];
      open = undefined;
      for (const thread of started) if (waiting.delete(thread)) addThread(thread, depth + 1);
    };
    for (const step of orderSteps(steps, reorderer)) {
      if (open && !step.head && step.detail && step.callId === open.id) {
        open.row.details.push(step.detail);
        const { extent } = open.row;
        if (extent && step.detail.kind === "result") extent.end = (positions.get(step) ?? -1) + 1;
        addFlaws(open.row, step);
        open.agent ??= step.startedAgent;
        continue;
      }
      const row = rowOf(step, depth);
      if (!row) continue;
      close();
      rows.push(row);
      if (row.kind !== "call") continue;
      const start = positions.get(step);
      if (start !== undefined) row.extent = { start, end: start, isInLog };
      open = { row, id: step.callId };
    }
    close();
  }

  addThread(main!, 0);
  for (const thread of waiting) {
    const note = noteStep("subagent", `${thread.agent}: the file does not say which call started it`);
    rows.push(rowOf({ ...note, session: thread.steps[0]?.session }, 0)!);
    addThread(thread, 1);
  }
  return rows;
}

/** A step as a row of its own. Bookkeeping has none, unless a finding is about it. */
function rowOf(step: Step, depth: number): Row | undefined {
  const { detail, pair, session, isEmptyAnswer } = step;
  let { head } = step;
  if (detail) head ??= noteStep(detail.label, detail.value).head;
  if (step.findings) head ??= { kind: "note", label: step.findings[0]!.location, text: "" };
  if (!head) return undefined;
  const row: Row = { ...head, depth, details: [], findings: [], session, isEmptyAnswer };
  addFlaws(row, step);
  if (row.kind !== "call") return row;
  row.call = pair ? factsOf(pair) : { outcome: "unpaired", durationMs: null };
  row.id = nonEmpty(pair ? pair.tool_use_id : step.callId);
  row.edits = step.edits;
  row.details.push(detail!, ...decisionDetails(pair));
  if (pair?.denied || pair?.post?.toolpact_outcome === "denied") addFlaws(row, { marks: ["denied"] });
  return row;
}

function addFlaws(row: Row, { marks = [], findings = [], hookFaults = [] }: Step): void {
  if (hookFaults.length > 0) row.hookFaults = [...(row.hookFaults ?? []), ...hookFaults];
  for (const finding of findings) row.findings.push(finding);
  if (marks.length > 0) row.marks = [...new Set([...(row.marks ?? []), ...marks])];
}

function decisionDetails(pair: ToolPair | undefined): Detail[] {
  const decision = pair && loggedDecision(pair.pre);
  if (!decision) return [];
  const label = `policy: ${decision.behavior}${decision.rule ? ` (rule: ${decision.rule})` : ""}`;
  return [{ kind: "hook", label, value: messageOf(decision) }];
}
