import type { MappingContext, ToolCall, ToolMapping, Translation } from "./tool-mapping";
import { translated, unsupported } from "./translation";

/** Translates one host's call for another, by way of Claude's tools. It is only as faithful as the worse step. */
export function hostToHost(from: ToolMapping, to: ToolMapping, call: ToolCall, context: MappingContext): Translation {
  // `hostTools` are the target's.
  const back = from.toClaude(call, { ...context, hostTools: undefined });
  const onward = back.calls.map((one) => to.toHost(one, context));
  const steps = [back, ...onward];
  const notes = [...new Set(steps.flatMap((step) => (step.fidelity === "exact" ? [] : step.notes)))];
  if (steps.some(({ fidelity }) => fidelity === "unsupported")) return unsupported(notes);
  return translated(
    onward.flatMap(({ calls }) => calls),
    notes,
  );
}
