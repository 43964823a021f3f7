import type { ToolCall, Translation } from "./tool-mapping";
import { translated, unsupported } from "./translation";

type Step = (call: ToolCall) => Translation;

/** Translates one host's call for another, by way of Claude's tools. It is only as faithful as the worse step. */
export function hostToHost(call: ToolCall, toClaude: Step, toHost: Step): Translation {
  const back = toClaude(call);
  const onward = back.calls.map((one) => toHost(one));
  const steps = [back, ...onward];
  const notesOf = (fidelity: Translation["fidelity"]) => [
    ...new Set(steps.flatMap((step) => (step.fidelity === fidelity ? step.notes : []))),
  ];
  // A call that is not translated loses nothing, so only the refusals are told.
  if (steps.some(({ fidelity }) => fidelity === "unsupported")) return unsupported(notesOf("unsupported"));
  return translated(
    onward.flatMap(({ calls }) => calls),
    notesOf("lossy"),
  );
}
