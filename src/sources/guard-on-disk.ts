import type { Toolpact, ToolpactOptions } from "../container/create-toolpact";
import { createGuard as createPortableGuard } from "../guard/create-guard";
import { toolpactWithGuard } from "../guard/create-toolpact";
import type { Guard, GuardOptions } from "../guard/guard";
import { absoluteFolder } from "../io/absolute-folder";
import { LOCAL_DISK } from "./local-disk";

/**
 * Makes a guard for the tool calls of one session on this machine. It looks at this machine's files, and `cwd` defaults
 * to the process's folder. With no policy, it stops no call.
 *
 * @throws {@link toolpact/core!InputError} if an option or a plugin is wrong, or no plugin maps the host.
 * @example
 * ```js
 * import { createGuard, loadPolicy } from "toolpact";
 *
 * const guard = createGuard({ plugins: [await loadPolicy("guardrails")] });
 *
 * const call = { name: "Bash", input: { command: "git reset --hard" } };
 * const result = await guard.run(call, () => ({ content: "It ran." }));
 * console.log(result.isError); // true
 * ```
 */
export function createGuard(options: GuardOptions = {}): Guard {
  const { cwd = ".", project, disk = LOCAL_DISK } = options;
  return createPortableGuard({
    ...options,
    cwd: absoluteFolder(cwd),
    project: project && absoluteFolder(project),
    disk,
  });
}

/**
 * Composes the default packs and the given plugins. Two instances share nothing. The guard in its container looks at
 * this machine's files.
 *
 * @param options - The plugins to add to the default packs.
 * @throws {@link toolpact/core!InputError} if a plugin has the wrong shape, or one of its classes can't be built.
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
