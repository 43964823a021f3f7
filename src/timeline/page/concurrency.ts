import { obtain } from "../../json/record";
import type { Row } from "../model";

/** The clock may tick between two lines that are written together. */
const TICK_MS = 1;

/** How the calls of one session lie beside each other in time. */
export interface Concurrency {
  /** Of a call that was open at the same time as others of its agent: its number among them, and their count. */
  parallel: Map<Row, [number, number]>;
  /** Each call of a subagent that outlasted the call which started that subagent, with that call. */
  background: Map<Row, Row>;
}

interface Span {
  row: Row;
  start: number;
  end: number;
}

export function concurrencyOf(rows: readonly Row[]): Concurrency {
  const background = new Map<Row, Row>();
  const byStarter = new Map<Row | undefined, Row[]>();
  const lastAtDepth: Row[] = [];
  for (const row of rows) {
    lastAtDepth[row.depth] = row;
    if (!row.call) continue;
    const starter = lastAtDepth[row.depth - 1];
    obtain(byStarter, starter, () => []).push(row);
    if (starter?.call && outlasts(row, starter)) background.set(row, starter);
  }

  const parallel: Concurrency["parallel"] = new Map();
  const number = (group: Row[]) => group.forEach((row, index) => parallel.set(row, [index + 1, group.length]));
  for (const calls of byStarter.values()) {
    overlapping(calls.flatMap(clockSpan)).forEach(number);
    overlapping(calls.filter((row) => !parallel.has(row) && !isTimed(row)).flatMap(fileSpan)).forEach(number);
  }
  return { parallel, background };
}

function outlasts({ call, extent }: Row, starter: Row): boolean {
  const [lastSeen, starterEnd] = [call!.end ?? call!.start, starter.call!.end];
  if (lastSeen !== undefined && starterEnd !== undefined) return lastSeen > starterEnd;
  const [span] = fileSpan(starter);
  return span !== undefined && extent?.isInLog === true && extent.end > span.end;
}

function isTimed({ call }: Row): boolean {
  return call?.start !== undefined && call.end !== undefined && call.end - call.start > TICK_MS;
}

/** A duration is of no use here: some hosts write the results of parallel calls together, when the last has ended. */
function clockSpan(row: Row): Span[] {
  const { start, end } = row.call!;
  return start === undefined || end === undefined ? [] : [{ row, start, end }];
}

/** Where the clock says nothing, calls are parallel if they are stored together, or if all were made before a result came. */
function fileSpan(row: Row): Span[] {
  const { extent } = row;
  return extent && extent.end > extent.start ? [{ row, start: extent.start, end: extent.end }] : [];
}

/** The runs of two or more calls in which each begins before an earlier one has ended. Each is in the order given. */
function overlapping(spans: readonly Span[]): Row[][] {
  const runs = new Map<Span, Row[]>();
  let run: Row[] = [];
  let runEnd = -Infinity;
  for (const span of [...spans].sort((a, b) => a.start - b.start)) {
    if (span.start >= runEnd) run = [];
    runEnd = Math.max(runEnd, span.end);
    runs.set(span, run);
  }
  for (const span of spans) runs.get(span)!.push(span.row);
  return [...new Set(runs.values())].filter(({ length }) => length > 1);
}
