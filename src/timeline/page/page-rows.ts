import { obtain } from "../../json/record";
import { printable, shorten } from "../../text/printable";
import { headlineOf } from "../headline";
import type { CallFacts, Conversation, Row, ShownFinding } from "../model";
import { plainText } from "../plain-text";
import { marksBeside, statusText } from "../call-summary";
import { blocksOf } from "./blocks";
import type { EditReader } from "./edits";
import type { Bar, PageFacts, PageFinding, PageRow, PageSession } from "./page-model";
import { drawBars } from "./waterfall";

const LONGEST_HEADLINE = 240;

interface Session {
  name: string;
  rows: Row[];
}

/** What the page's script gets. The rows are made as they are asked for, so a page past the limit is not finished. */
export function pageData(
  conversations: readonly Conversation[],
  readEdits: EditReader,
): { facts: PageFacts; rows: Iterable<PageRow> } {
  const sessions = conversations.flatMap(sessionsOf);
  const calls = sessions.map(({ rows }) => rows.flatMap(({ call }) => call ?? []));
  const { bars, scaleMs } = drawBars(calls);

  function* rows(): Generator<PageRow> {
    for (const [index, session] of sessions.entries())
      for (const row of session.rows) yield pageRow(row, index, row.call && bars.get(row.call), readEdits);
  }

  const described = sessions.map(({ name }, index) => ({ name: printable(name), ...spanOf(calls[index]!) }));
  return { facts: { sessions: described, scaleMs }, rows: rows() };
}

/** Sessions that ran at the same time are mixed in a log. The page shows one after the other. */
function sessionsOf({ name, rows }: Conversation): Session[] {
  const byId = new Map<string | undefined, Row[]>();
  for (const row of rows) obtain(byId, row.session, () => []).push(row);
  return Array.from(byId, ([id, own]) => ({ name: id === undefined ? name : `Session ${id}`, rows: own }));
}

function spanOf(calls: readonly CallFacts[]): Omit<PageSession, "name"> {
  const times = calls.flatMap(({ start, end }) => [start, end]).filter((time) => time !== undefined);
  if (times.length === 0) return {};
  return { start: times.reduce((a, b) => Math.min(a, b)), end: times.reduce((a, b) => Math.max(a, b)) };
}

function pageRow(row: Row, session: number, bar: Bar | undefined, readEdits: EditReader): PageRow {
  const { kind, label, depth, call, findings } = row;
  const marks = marksBeside(row);
  const start = headlineOf(row).slice(0, 4 * LONGEST_HEADLINE);
  return {
    kind,
    label: printable(label),
    headline: shorten(plainText(start).replace(/\s+/g, " ").trim(), LONGEST_HEADLINE),
    depth,
    call: call && { outcome: call.outcome, status: statusText(call), durationMs: call.durationMs, bar },
    marks: marks.length > 0 ? marks : undefined,
    blocks: blocksOf(row, readEdits),
    findings: findings.length > 0 ? findings.map(pageFinding) : undefined,
    session,
  };
}

function pageFinding({ severity, location, message, rule, command }: ShownFinding): PageFinding {
  return { severity, text: printable(`${location}: ${message} [${rule}]`), command };
}
