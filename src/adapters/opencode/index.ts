/**
 * An OpenCode plugin that judges each call by its project's policies and `TOOLPACT_POLICY`, and logs it.
 *
 * @module toolpact/opencode
 */
import { hooksFor } from "./hooks";
import type { OpenCodeContext, OpenCodeHooks } from "./opencode-api";

export type { OpenCodeCall, OpenCodeContext, OpenCodeHooks } from "./opencode-api";

/**
 * The plugin. OpenCode gives a plugin no way to ask, so an ask denies.
 *
 * @param context - What OpenCode gives a plugin.
 */
export function toolpactPlugin(context: OpenCodeContext): Promise<OpenCodeHooks> {
  return Promise.resolve(hooksFor(context));
}
