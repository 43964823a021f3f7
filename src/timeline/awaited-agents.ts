import { obtain } from "../json/record";
import type { CallFacts } from "./model";

interface Span {
  agent: string | undefined;
  start: number;
  end: number;
}

/**
 * The subagents whose calls all ran inside one call of another agent, so that the duration of that call holds their
 * time. A subagent in the background is not among them. Where there are no timestamps, each is taken to be awaited.
 */
export function awaitedAgents(calls: readonly CallFacts[]): Set<string | undefined> {
  const awaited = new Set<string | undefined>();
  const lives = new Map<string, Span>();
  for (const { agent, start = Infinity, end = -Infinity } of calls) {
    if (agent === undefined) continue;
    const life = obtain(lives, agent, () => ({ agent, start, end }));
    life.start = Math.min(life.start, start);
    life.end = Math.max(life.end, end);
  }
  if (lives.size === 0 || calls.every(({ agent }) => agent !== undefined)) return awaited;

  const finished = calls.filter((call): call is CallFacts & Span => call.start !== undefined && call.end !== undefined);
  // Of the calls that start in the same millisecond as a subagent, only the main agent's can have started it.
  const isBefore = (call: Span, life: Span) => (call.agent ? call.start < life.start : call.start <= life.start);
  const ofMain = finished.filter((call) => !call.agent);
  const ofSubagents = finished.filter((call) => call.agent);
  const started = [...ofMain, ...ofSubagents].sort((a, b) => a.start - b.start);
  let next = 0;
  let latestEnd = -Infinity;
  for (const life of [...lives.values()].sort((a, b) => a.start - b.start)) {
    while (next < started.length && isBefore(started[next]!, life)) {
      latestEnd = Math.max(latestEnd, started[next]!.end);
      next++;
    }
    if (life.start === Infinity || life.end <= latestEnd) awaited.add(life.agent);
  }
  return awaited;
}
