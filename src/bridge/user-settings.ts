// The CLI reads the user's settings itself, since they may hold the login: `apiKeyHelper`, or keys and a gateway under
// `env`. It can't be told to read only those, so this file switches off the rest.
import { CLAUDE_NAMES } from "./describe-tool";

/** The flag that CLI 2.1.63 does not know. */
const MANAGED_FLAG = "--managed-settings";

/** What replaces the user's choices. A setting given on the command line wins over the user's. */
const OVERRIDES = {
  disableAllHooks: true,
  showThinkingSummaries: true,
  includeGitInstructions: false,
  // These would add to the host's system prompt, or replace it.
  outputStyle: "default",
  language: "",
  agent: "",
  // An advisor is a tool that the host would never see.
  advisorModel: "",
};

/** How the CLI is to treat settings. */
export interface SettingsRequest {
  /** Variables that must hold even where the user's `env` names them too. */
  env: Record<string, string | undefined>;
  /** False for a CLI that can't set the user's permission rules aside, which then gets none of the user's settings. */
  readsUserSettings: boolean;
}

/** The flags with which the user's login is used, and none of their hooks, servers, plugins or permission rules. */
export function settingsFlags({ env, readsUserSettings }: SettingsRequest): string[] {
  // No built-in tool is on, and none could run unasked if it were. They are also listed by name, because
  // CLI 2.1.63 ignores the rule "*" in silence.
  const permissions = { ask: ["*", ...CLAUDE_NAMES] };
  const flags = ["--settings", JSON.stringify({ ...OVERRIDES, permissions, env }), "--strict-mcp-config"];
  if (!readsUserSettings) return [...flags, "--setting-sources", ""];
  // Under a user's deny rule, the CLI would tell the model that a call was denied while the host ran it.
  const managed = { permissions, allowManagedPermissionRulesOnly: true, strictKnownMarketplaces: [] };
  return [...flags, "--setting-sources", "user", MANAGED_FLAG, JSON.stringify(managed)];
}

/** Whether a CLI failed because it is too old to read the user's settings in this way. */
export function isTooOldForUserSettings(failure: string): boolean {
  return failure.includes(`unknown option '${MANAGED_FLAG}'`);
}
