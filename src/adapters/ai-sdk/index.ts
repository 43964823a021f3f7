/**
 * Repair, policies and pairs for the Vercel AI SDK, versions 6 and 7.
 *
 * @module toolpact/ai-sdk
 */
import { setUp, type SdkOptions, type SdkSetup } from "../sdk-setup";
import type { Step, TextOptions } from "./ai-sdk-api";
import { guardedApproval } from "./guarded-approval";
import { guardedTools } from "./guarded-tools";
import { repairingOptions } from "./repairing-options";
import { reportUnrunCalls } from "./report-calls";

export type { SdkOptions, SdkSetup };

/**
 * Gives the options of `generateText` or `streamText`, changed to repair the history before each request, judge each
 * call and report its pair. Your own callbacks stay.
 *
 * @throws {@link toolpact!InputError | InputError} if the setup or one of its plugins is wrong, or the messages
 * can't be read.
 * @example
 * ```js
 * import { loadPolicy } from "toolpact";
 * import { withToolpact } from "toolpact/ai-sdk";
 *
 * const options = withToolpact(
 *   { prompt: "Clean up.", tools: {} },
 *   { plugins: [await loadPolicy("guardrails")], onPair: (pair) => console.log(pair.status) },
 * );
 * // Then: await generateText({ model, ...options });
 * ```
 */
export function withToolpact<const Options extends SdkOptions>(options: Options, setup: SdkSetup = {}): Options {
  const given: TextOptions = options;
  const { toolpact, guard } = setUp(setup, "host");
  const tools = given.tools ?? {};
  // Version 7 has a second name for this callback, and calls only that one if it is given.
  const onStep = given.onStepEnd ? "onStepEnd" : "onStepFinish";
  return {
    ...options,
    ...repairingOptions(given, toolpact),
    ...(given.tools && { tools: guardedTools(tools, guard) }),
    toolApproval: guardedApproval(given.toolApproval, tools, guard),
    [onStep](step: Step) {
      reportUnrunCalls(step, tools, guard);
      return given[onStep]?.(step);
    },
  };
}
