import type { Toolpact, ToolpactOptions } from "../container/create-toolpact";
import { toolpactWithGuard } from "../guard/create-toolpact";
import { createGuard } from "./guard-on-disk";

/**
 * Composes the default packs and the given plugins. Two instances share nothing. The guard in its container looks at
 * this machine's files.
 *
 * @param options - The plugins to add to the default packs.
 * @throws {@link toolpact/core!InputError | InputError} if a plugin has the wrong shape, or one of its classes
 * can't be built.
 * @example
 * ```js
 * import { createToolpact, loadPlugin } from "toolpact";
 *
 * const toolpact = createToolpact({ plugins: [await loadPlugin("guardrails")] });
 *
 * const decision = toolpact.policy.decide({ tool_name: "Bash", input: { command: "rm -rf /" } });
 * console.log(decision.behavior); // deny
 * ```
 */
export function createToolpact(options: ToolpactOptions = {}): Toolpact {
  return toolpactWithGuard(options, createGuard);
}
