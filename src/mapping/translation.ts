import type { ToolCall, Translation } from "./tool-mapping";

/** These calls: exact if there is nothing to note, else lossy. */
export function translated(calls: ToolCall[], notes: string[] = []): Translation {
  return { fidelity: notes.length > 0 ? "lossy" : "exact", calls, notes };
}

/** No calls, and why. */
export function unsupported(notes: string[]): Translation {
  return { fidelity: "unsupported", calls: [], notes };
}
