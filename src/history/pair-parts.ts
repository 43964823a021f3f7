import { pairByOccurrence } from "../conversation/occurrences";
import { obtain } from "../json/record";
import type { Item, Part } from "./view";

/**
 * Sets each result's call, and each call's winning result. A result whose call has another partner is a duplicate.
 * Gives the ids of the calls, and those that are used more than once.
 */
export function pairParts(items: readonly Item[]): { ids: Map<string, Part>; reused: Set<string> } {
  const ids = new Map<string, Part>();
  const reused = new Set<string>();
  const irregular = new Set<string>();
  // Nearly every id is one call and then one result, which needs no more than this pass.
  for (const item of items) {
    for (let position = 0; position < item.partCount; position++) {
      const part = item.partAt(position);
      if (isCall(part)) {
        const count = ids.size;
        ids.set(part.id, part);
        if (ids.size === count) reused.add(part.id);
      } else if (isResult(part)) {
        const call = ids.get(part.id);
        if (!call || call.partner || !fits(call, part)) irregular.add(part.id);
        else claim(call, part);
      }
    }
  }
  for (const id of reused) irregular.add(id);
  const uses = new Map<string, Part[]>();
  for (const { parts } of irregular.size > 0 ? items : []) {
    for (const part of parts)
      if ((isCall(part) || isResult(part)) && irregular.has(part.id)) obtain(uses, part.id, () => []).push(part);
  }
  for (const parts of uses.values()) {
    for (const part of parts) part.partner = undefined;
    pairUses(parts.filter(({ kind }) => kind === "call" || kind === "result"));
    pairUses(parts.filter(({ kind }) => kind === "serverCall" || kind === "serverResult"));
  }
  return { ids, reused };
}

const isCall = ({ kind }: Part) => kind === "call" || kind === "serverCall";
const isResult = ({ kind }: Part) => kind === "result" || kind === "serverResult";
const fits = (call: Part, result: Part) => (call.kind === "call") === (result.kind === "result");

function pairUses(parts: readonly Part[]): void {
  const first = parts.findIndex(isCall);
  if (first < 0) return;
  const owners = pairByOccurrence(parts.slice(first).map((part) => ({ isCall: isCall(part), part })));
  for (const [result, call] of owners) claim(call.part, result.part);
  // A result before every call may be that of a call that was compacted away, so it never displaces a later one.
  if (!parts[first]!.partner) for (const result of parts.slice(0, first)) claim(parts[first]!, result);
}

function claim(call: Part, result: Part): void {
  result.partner = call;
  // Reuse the call's id string, so that a long history holds each id once.
  result.id = call.id;
  if (!call.partner || result.outcome > call.partner.outcome) call.partner = result;
}
