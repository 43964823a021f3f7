import type { History } from "../history/history";
import type { Turn } from "../history/turn";
import { Outcome, type Item, type Part } from "../history/view";
import { obtain } from "../json/record";
import { approvalsOf } from "./approvals";

const isResult = ({ kind }: Part) => kind === "result";

/** The user's turn that should hold the results of a call. */
function answeringTurn({ turns }: History, call: Part): Turn | undefined {
  const turn = turns[call.item.turn + 1];
  return turn?.role === "user" && turn.first.link?.place !== "stray" ? turn : undefined;
}

/** Whether a result is its call's one result, and stands in the turn that follows the call. */
export function isInAnsweringTurn(history: History, result: Part): boolean {
  const call = result.partner;
  // A result that stands in another answer than its call's is out of place.
  if (history.traits.results === "inline")
    return call?.partner === result && (result.item === call.item || result.item.role !== "assistant");
  return (
    call?.partner === result && result.item.turn === call.item.turn + 1 && answeringTurn(history, call) !== undefined
  );
}

/** The results that come after something else in their turn. */
export function resultsAfterText(history: History): { result: Part; text: Part }[] {
  const late: { result: Part; text: Part }[] = [];
  if (history.traits.results === "inline") return late;
  for (const turn of history.turns) {
    if (turn.role !== "user") continue;
    let text: Part | undefined;
    for (const item of turn.items) {
      for (let position = 0; position < item.partCount; position++) {
        const part = item.partAt(position);
        if (part.kind === "approval" || part.kind === "emptyCallList") continue;
        if (!isResult(part)) text ??= part;
        else if (text && isInAnsweringTurn(history, part)) late.push({ result: part, text });
      }
    }
  }
  return late;
}

/** Where the results of a turn go: into an item, or after it in items of their own. */
type Target = { into: Item } | { after: Item };

/** How many results the parts start with. */
function leadingResults(parts: readonly Part[]): number {
  const firstOther = parts.findIndex((part) => !isResult(part));
  return firstOther < 0 ? parts.length : firstOther;
}

/** Puts a result into its call's own item, just after the call. */
export function placeBesideCall(history: History, call: Part, result: Part): void {
  if (result.item !== call.item && history.partsOf(result.item).includes(result)) history.remove(result);
  history.insert(result, call.item, { after: call });
}

/** Makes a function that puts results where they belong: after their call's turn, and after the results that are there. */
export function resultPlacer(history: History): (result: Part, isNew?: boolean) => void {
  const targets = new Map<number, Target>();
  const isGrouped = history.traits.results === "grouped";

  function targetFor(call: Part): Target {
    const turn = answeringTurn(history, call);
    const lastOfCall = history.turns[call.item.turn]!.items.at(-1)!;
    const leading = turn?.parts.slice(0, leadingResults(turn.parts)) ?? [];
    const lastResult = leading.findLast((part) => isInAnsweringTurn(history, part))?.item;
    const holder = lastResult ?? turn?.items.find((item) => history.sizeOf(item) > 0);
    const held = holder ? history.partsOf(holder) : [];
    const isMixed = held.some(isResult) && !held.every(isResult);
    if (holder && (isGrouped || isMixed)) return { into: holder };
    // A result may stand between the lines of its own answer.
    const isLater =
      lastResult && (lastResult.index > lastOfCall.index || lastResult.index < 0 || history.placed.has(lastResult));
    return { after: isLater ? lastResult : lastOfCall };
  }

  return (result, isNew = false) => {
    const call = result.partner!;
    if (history.traits.results === "inline") return placeBesideCall(history, call, result);
    const { turn } = call.item;
    const target = obtain(targets, turn, () => targetFor(call));
    if ("after" in target) {
      const home = history.moveAfter(target.after, result, isNew);
      if (isGrouped) targets.set(turn, { into: home });
      return;
    }
    // An item that is left empty is dropped, which must not happen to the one that the result goes back into.
    if (!isNew && result.item !== target.into) history.remove(result);
    history.insert(result, target.into, "after-leading-results");
  };
}

/** Gives a result that is to become text a message of its own. */
function moveApart(history: History, result: Part): void {
  // Text after an approved call would stop it from running, so it goes before that call's turn.
  const turn = approvalsOf(history).firstDecidedTurn;
  const before = turn < result.item.turn ? history.turns[turn - 1]?.items.at(-1) : undefined;
  history.moveAfter(before ?? result.item, result);
}

/** Turns a result into text, where it stands if the format lets text stand there. */
export function keepAsText(history: History, result: Part, what: string): string {
  if (history.traits.keepsTextFromResults && result.item.role === "user") moveApart(history, result);
  history.edit(result, { label: `[${what}${result.outcome === Outcome.Success ? "" : ", an error"}:]` }, "content");
  // The owner finds a line beside the chain only if it holds a result.
  if (result.item.link?.place === "beside") result.item.link.place = "chain";
  return "kept it as labelled text";
}
