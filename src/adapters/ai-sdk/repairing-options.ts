import { repairHistory, type Toolpact } from "../../index";
import type { Message, TextOptions } from "./ai-sdk-api";

/** The options that make each request carry a mended history. */
export function repairingOptions(given: TextOptions, toolpact: Toolpact): TextOptions {
  const ownPrepareStep = given.prepareStep ?? given.experimental_prepareStep;

  function repaired(history: Message[], mend?: string[]): Message[] {
    return repairHistory(history, { toolpact, format: "ai-sdk", mend }).messages;
  }

  return {
    // The SDK acts on approvals before its first step, and throws on one that has no request.
    ...(Array.isArray(given.messages) && { messages: repaired(given.messages) }),
    ...(Array.isArray(given.prompt) && { prompt: repaired(given.prompt) }),
    async prepareStep(step) {
      const prepared = await ownPrepareStep?.(step);
      // Approved tools have run by now, so a call that is still open will get no result.
      return { ...prepared, messages: repaired(prepared?.messages ?? step.messages, ["unanswered-call"]) };
    },
  };
}
