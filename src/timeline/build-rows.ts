import { callLinkOf } from "../conversation/entry";
import { nonEmpty, obtain, own } from "../json/record";
import type { Reorderer } from "../ordering/reorderer";
import type { ToolPair } from "../pairing/pairer";
import { messageOf } from "../text/decision-message";
import { factsOf } from "./call-summary";
import { blockOf, detailOf, headOf } from "./describe-entry";
import { loggedDecision } from "./logged-decision";
import { marksOf } from "./marks";
import type { Detail, Row } from "./model";
import type { Marked, Thread } from "./recording";

const MAX_DEPTH = 20;

/** The rows of the main thread, in the Reorderer's order, with each subagent under the call that started it. */
export function buildRows([main, ...subagents]: readonly Thread[], reorderer: Reorderer): Row[] {
  const rows: Row[] = [];
  const waiting = new Set(subagents);
  const byStarter = new Map<unknown, Thread[]>();
  for (const thread of subagents)
    for (const key of [thread.startedBy, thread.agent]) if (key) obtain(byStarter, key, () => []).push(thread);

  function addThread({ entries }: Thread, depth: number): void {
    let open: { row: Row; id: unknown; agent?: unknown } | undefined;
    const close = () => {
      const started = open && depth < MAX_DEPTH ? [open.id, open.agent].flatMap((key) => byStarter.get(key) ?? []) : [];
      open = undefined;
      for (const thread of started) if (waiting.delete(thread)) addThread(thread, depth + 1);
    };
    for (const entry of reorderer.reorder(entries) as Marked[]) {
      const block = blockOf(entry);
      const findings = [...(entry.findings ?? [])];
      const detail = open && (callLinkOf(entry)?.id ?? block.tool_use_id) === open.id && detailOf(entry);
      if (open && detail) {
        open.row.details.push(detail);
        for (const finding of findings) open.row.findings.push(finding);
        addMarks(open.row, entry);
        open.agent ??= nonEmpty(own(entry.toolUseResult, "agentId"));
        continue;
      }
      const head = headOf(entry) ?? (findings[0] && { kind: "note" as const, label: findings[0].location, text: "" });
      if (!head) continue;
      close();
      const row: Row = { ...head, depth, details: [], findings, session: entry.shownSession };
      if (entry.isEmptyAnswer) row.isEmptyAnswer = true;
      addMarks(row, entry);
      rows.push(row);
      if (row.kind !== "call") continue;
      const pair = block.pair as ToolPair | undefined;
      row.call = pair ? factsOf(pair) : { outcome: "unpaired", durationMs: null };
      if (pair?.post?.toolpact_outcome === "denied")
        row.marks = [...new Set([...(row.marks ?? []), "denied" as const])];
      row.details.push({ kind: "input", label: "input", value: block.input }, ...decisionDetails(pair));
      open = { row, id: block.id };
    }
    close();
  }

  addThread(main!, 0);
  for (const thread of waiting) {
    rows.push({
      kind: "note",
      label: "subagent",
      text: `${thread.agent}: the file does not say which call started it`,
      depth: 0,
      details: [],
      findings: [],
      session: thread.entries[0]?.shownSession,
    });
    addThread(thread, 1);
  }
  return rows;
}

function addMarks(row: Row, entry: Marked): void {
  const marks = marksOf(entry, row.call?.outcome === "failure");
  if (marks.length > 0) row.marks = [...new Set([...(row.marks ?? []), ...marks])];
}

function decisionDetails(pair: ToolPair | undefined): Detail[] {
  const decision = pair && loggedDecision(pair.pre);
  if (!decision) return [];
  const label = `policy: ${decision.behavior}${decision.rule ? ` (rule: ${decision.rule})` : ""}`;
  return [{ kind: "hook", label, value: messageOf(decision) }];
}
