import type { ToolCall, Translation } from "./tool-mapping";
import { translated, unsupported } from "./translation";

type Step = (call: ToolCall) => Translation;

/** Translates one host's call for another, by way of Claude's tools. It is only as faithful as the worse step. */
export function hostToHost(call: ToolCall, toClaude: Step, toHost: Step): Translation {
  const back = toClaude(call);
  const calls: ToolCall[] = [];
  const steps = [back];
  for (const one of back.calls) {
    const onward = toHost(one);
    steps.push(onward);
    for (const translatedCall of onward.calls) calls.push(translatedCall);
  }
  // A call that is not translated loses nothing, so only the refusals are told.
  if (steps.some(({ fidelity }) => fidelity === "unsupported")) return unsupported(notesOf(steps, "unsupported"));
  return translated(calls, notesOf(steps, "lossy"));
}

function notesOf(steps: readonly Translation[], fidelity: Translation["fidelity"]): string[] {
  const notes = new Set<string>();
  for (const step of steps) if (step.fidelity === fidelity) for (const note of step.notes) notes.add(note);
  return [...notes];
}
