import { instanceOver, type Toolpact, type ToolpactOptions } from "../container/create-toolpact";
import { definePlugin } from "../container/define-plugin";
import { lazyRegistration } from "../container/registration";
import { createContainer } from "../container/registry";
import { GUARD } from "../container/tokens";
import { createGuard } from "./create-guard";

/**
 * Composes the default packs and the given plugins. Two instances share nothing.
 *
 * @param options - The plugins to add to the default packs.
 * @throws {@link InputError} if a plugin has the wrong shape, or one of its classes can't be built.
 * @example
 * ```js
 * import { createToolpact } from "toolpact/core";
 *
 * const { calls } = createToolpact().mapping("pi").toHost({ name: "Glob", input: { pattern: "*.ts" } });
 * console.log(calls[0].name); // find
 * ```
 */
export function createToolpact(options: ToolpactOptions = {}): Toolpact {
  return toolpactWithGuard(options, createGuard);
}

/** An instance whose container also gives a guard over its policies, which is made when it is first asked for. */
export function toolpactWithGuard({ plugins = [], parent }: ToolpactOptions, makeGuard: typeof createGuard): Toolpact {
  const container = createContainer(plugins.map(definePlugin), parent);
  const toolpact = instanceOver(container);
  container.register(GUARD, { useFactory: lazyRegistration("guard", () => makeGuard({ toolpact })).get });
  return toolpact;
}
