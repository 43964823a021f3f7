import { obtain } from "../../json/record";
import { printable, shorten } from "../../text/printable";
import { isCut } from "../cut-text";
import { headlineOf } from "../headline";
import type { CallFacts, Conversation, HookFault, Row, ShownFinding } from "../model";
import { plainText } from "../plain-text";
import { marksBeside, statusText } from "../call-summary";
import { blocksOf } from "./blocks";
import { concurrencyOf } from "./concurrency";
import type { PageCall, PageChange, PageFacts, PageFinding, PageRow, PageSession } from "./page-model";
import { drawBars } from "./waterfall";

const LONGEST_HEADLINE = 240;

interface Session {
  name: string;
  rows: Row[];
}

/** What the page's script gets. The rows are made as they are asked for, so a page past the limit is not finished. */
export function pageData(conversations: readonly Conversation[]): { facts: PageFacts; rows: Iterable<PageRow> } {
  const sessions = conversations.flatMap(sessionsOf);
  const calls = sessions.map(({ rows }) => rows.flatMap(({ call }) => call ?? []));
  const timings = sessions.map(({ rows }) => concurrencyOf(rows));
  const inBackground = timings.flatMap(({ background }) => [...background]);
  const starters = new Map(inBackground.map(([row, starter]) => [row.call!, starter.call!]));
  const { bars, scaleMs } = drawBars(calls, starters);

  function pageCall(row: Row, call: CallFacts, session: number): PageCall {
    const { outcome, durationMs, start } = call;
    return {
      id: row.id && printable(row.id),
      start,
      outcome,
      status: statusText(call),
      durationMs,
      bar: bars.get(call),
      parallel: timings[session]!.parallel.get(row),
      isBackground: starters.has(call) || undefined,
    };
  }

  function* rows(): Generator<PageRow> {
    for (const [index, session] of sessions.entries())
      for (const row of session.rows) yield pageRow(row, index, row.call && pageCall(row, row.call, index));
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

function pageRow(row: Row, session: number, call: PageCall | undefined): PageRow {
  const { kind, label, depth, findings, hookFaults } = row;
  // A row names each of its files, however many they are.
  const room = row.edits?.length ? Infinity : LONGEST_HEADLINE;
  const start = headlineOf(row).slice(0, 4 * room);
  const blocks = blocksOf(row);
  return {
    kind,
    label: printable(label),
    headline: shorten(plainText(start).replace(/\s+/g, " ").trim(), room),
    depth,
    call,
    marks: unlessEmpty(marksBeside(row)),
    blocks,
    findings: unlessEmpty(findings.map(pageFinding)),
    hookFaults: hookFaults?.map(pageHookFault),
    changes: unlessEmpty(changesOf(row)),
    isCut: blocks.some(({ text }) => isCut(text)) || undefined,
    session,
  };
}

function unlessEmpty<T>(list: T[]): T[] | undefined {
  return list.length > 0 ? list : undefined;
}

/** An edit counts where its call succeeded, or ended with no sign of a failure. */
function changesOf({ call, edits = [] }: Row): PageChange[] {
  const isUnconfirmed = call?.outcome === "ended";
  return edits
    .filter(({ isMade }) => isMade ?? (call?.outcome === "success" || isUnconfirmed))
    .map(({ action, path, movedFrom, added, removed, isMade }) => ({
      action,
      path: printable(path),
      movedFrom: movedFrom && printable(movedFrom),
      added,
      removed,
      isUnconfirmed: (isUnconfirmed && !isMade) || undefined,
    }));
}

function pageHookFault({ mark, name, command, error }: HookFault): HookFault {
  return { mark, name: printable(name), command: command && plainText(command), error: plainText(error) };
}

function pageFinding({ severity, location, message, rule, command }: ShownFinding): PageFinding {
  return { severity, text: printable(`${location}: ${message} [${rule}]`), command };
}
