import { createGuard as createPortableGuard } from "../guard/create-guard";
import type { Guard, GuardOptions } from "../guard/guard";
import { absoluteFolder } from "../io/absolute-folder";
import { LOCAL_DISK } from "./local-disk";

/**
 * Makes a guard for the tool calls of one session on this machine. It looks at this machine's files, and `cwd` defaults
 * to the process's folder. With no policy, it stops no call.
 *
 * @throws {@link toolpact/core!InputError | InputError} if an option or a plugin is wrong, or no plugin maps the host.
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
