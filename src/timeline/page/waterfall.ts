import type { Row } from "./model";

/** Past this many calls, a new axis starts as soon as no call is running. */
const CALLS_PER_AXIS = 40;

/** A row as the page draws it. */
export interface DrawnRow extends Row {
  /** The bar's start and width, as fractions of its axis. */
  bar?: [number, number];
  /** Set on the first call of an axis. With no timestamps there is no `start`, and bars show durations alone. */
  axis?: { start?: number; spanMs: number };
}

/** Gives each prompt's calls an axis of their own: on one axis for a whole session, no bar would be wide enough to see. */
export function drawWaterfall(rows: readonly Row[]): DrawnRow[] {
  const drawn: DrawnRow[] = rows.map((row) => ({ ...row }));
  const isTimed = rows.some(({ call }) => call?.start !== undefined);
  let calls: { row: DrawnRow; from: number; to: number }[] = [];
  let end = -Infinity;
  const closeAxis = () => {
    const start = calls.reduce((least, { from }) => Math.min(least, from), Infinity);
    const fraction = (ms: number) => Number((ms / (end - start || 1)).toFixed(4));
    for (const { row, from, to } of calls) row.bar = [fraction(from - start), fraction(to - from)];
    if (calls[0]) calls[0].row.axis = { ...(isTimed && { start }), spanMs: end - start };
    calls = [];
    end = -Infinity;
  };
  for (const row of drawn) {
    if (isTimed && row.kind === "user" && row.depth === 0) closeAxis();
    const from = barStart(row, isTimed);
    if (from === undefined) continue;
    if (calls.length >= CALLS_PER_AXIS && from >= end && isTimed) closeAxis();
    const to = row.call!.end ?? from + (row.call!.durationMs ?? 0);
    calls.push({ row, from, to });
    end = Math.max(end, to);
  }
  closeAxis();
  return drawn;
}

/** Where a row's bar starts, if it has one. In a recording with no timestamps, every call with a duration starts at 0. */
function barStart({ call }: Row, isTimed: boolean): number | undefined {
  if (isTimed) return call?.start;
  return typeof call?.durationMs === "number" ? 0 : undefined;
}
