import type { History } from "../formats/history/history";
import { Outcome, type Item, type Part, type Turn } from "../formats/history/view";

const isResult = ({ kind }: Part) => kind === "result";

/** The user's turn that should hold the results of a call. */
export function answeringTurn({ turns }: History, call: Part): Turn | undefined {
  const turn = turns[call.item.turn + 1];
  return turn?.role === "user" && turn.items[0]!.link?.place !== "stray" ? turn : undefined;
}

/** Whether a result is its call's one result, and stands in the turn that follows the call. */
export function isInAnsweringTurn(history: History, result: Part): boolean {
  const call = result.partner;
  return (
    call?.partner === result && result.item.turn === call.item.turn + 1 && answeringTurn(history, call) !== undefined
  );
}

/** The results that come after something else in their turn. */
export function resultsAfterText(history: History): { result: Part; text: Part }[] {
  const late = [];
  for (const { parts } of history.turns) {
    let text: Part | undefined;
    for (const part of parts) {
      if (!isResult(part)) text ??= part;
      else if (text && isInAnsweringTurn(history, part)) late.push({ result: part, text });
    }
  }
  return late;
}

/** Makes a function that puts results where they belong: after their call's turn, and after the results that are there. */
export function resultPlacer(history: History): (result: Part, isNew?: boolean) => void {
  const targets = new Map<number, { item: Item; isShared: boolean }>();

  function targetFor(call: Part): { item: Item; isShared: boolean } {
    const turn = answeringTurn(history, call);
    const lastOfCall = history.turns[call.item.turn]!.items.at(-1)!;
    const leading =
      turn?.parts.slice(
        0,
        [...turn.parts, call].findIndex((part) => !isResult(part)),
      ) ?? [];
    const lastResult = leading.findLast((part) => isInAnsweringTurn(history, part))?.item;
    const holder = lastResult ?? turn?.items.find(({ parts }) => parts.length > 0);
    const isMixed = holder?.parts.some(isResult) && !holder.parts.every(isResult);
    if (holder && (history.format.traits.sharesResults || isMixed)) return { item: holder, isShared: true };
    // A result may stand between the lines of its own answer.
    const isLater =
      lastResult && (lastResult.index > lastOfCall.index || lastResult.index < 0 || history.placed.has(lastResult));
    return { item: isLater ? lastResult : lastOfCall, isShared: false };
  }

  return (result, isNew = false) => {
    const call = result.partner!;
    const { item, isShared } = targets.get(call.item.turn) ?? targetFor(call);
    if (isShared) {
      const isOwn = !isNew && result.item === item;
      if (isOwn) item.parts = item.parts.filter((part) => part !== result);
      else if (!isNew) history.remove(result);
      history.insert(
        result,
        item,
        [...item.parts, call].findIndex((part) => !isResult(part)),
      );
    }
    const home = isShared ? item : history.moveAfter(item, result, isNew);
    targets.set(
      call.item.turn,
      history.format.traits.sharesResults ? { item: home, isShared: true } : { item, isShared },
    );
  };
}

/** Turns a result into text where it stands. */
export function keepAsText(history: History, result: Part, what: string): string {
  history.edit(result, { label: `[${what}${result.outcome === Outcome.Success ? "" : ", an error"}:]` }, "content");
  // The owner finds a line beside the chain only if it holds a result.
  if (result.item.link?.place === "beside") result.item.link.place = "chain";
  return "kept it as labelled text";
}
