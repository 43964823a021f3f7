import type { PiHandlers } from "./pi-api";
import { PiGuard } from "./pi-guard";

/**
 * What the file that `install` gives pi loads in a guarded project. It has no provider, so no Claude Code CLI is started.
 * Users keep that file through upgrades, so this module's place and this function stay as they are.
 */
export function handlersFor(list: string): PiHandlers {
  return new PiGuard(list).handlers;
}
