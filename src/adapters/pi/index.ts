/**
 * Thin views of the built-in `pi` pack. For fidelity, notes and the shell fallback, use `createToolpact().mapping("pi")`.
 *
 * @module toolpact/pi
 */
import { defaults } from "../../container/defaults";
import { TOOL_MAPPING } from "../../container/tokens";
import type { PackMapping } from "../../mapping/mapping-engine";
import type { MappedTool } from "../../mapping/tool-mapping";

const mapping = defaults().mapping("pi");
const pack = defaults()
  .container.resolveAll<PackMapping>(TOOL_MAPPING)
  .find(({ host }) => host === "pi")!;

/** The six tools that Claude Code and pi have in common. */
export const TOOL_MAPPINGS: readonly MappedTool[] = mapping.tools.filter((tool) => tool.oneWay !== "toClaude");

/** `ls` and `powershell` map only back, and these views go both ways, so they stay as they are. */
const ONLY_BACK = new Set(mapping.tools.filter((tool) => tool.oneWay === "toClaude").map((tool) => tool.host));

/** pi's name for one of Claude's tools. An unknown name stays. */
export function mapClaudeToolNameToPi(claudeName: string): string {
  return mapping.toHostName(claudeName);
}

/** Claude's name for one of pi's tools. An unknown name stays. */
export function mapPiToolNameToClaude(piName: string): string {
  return ONLY_BACK.has(piName) ? piName : mapping.toClaudeName(piName);
}

/**
 * The arguments for pi's tool of that name. What one call to it can't say passes unchanged.
 *
 * @example
 * ```js
 * import { mapClaudeToolNameToPi, translateClaudeArgsToPi } from "toolpact/pi";
 *
 * console.log(mapClaudeToolNameToPi("Read")); // read
 * console.log(translateClaudeArgsToPi("Read", { file_path: "/a.txt" })); // { path: '/a.txt' }
 * ```
 */
export function translateClaudeArgsToPi(claudeName: string, args: Record<string, unknown>): Record<string, unknown> {
  return pack.argumentsOnly("toHost", { name: claudeName, input: args });
}

/** The arguments for Claude's tool of that name. What one call to it can't say, such as several `edits`, passes unchanged. */
export function translatePiArgsToClaude(piName: string, args: Record<string, unknown>): Record<string, unknown> {
  return ONLY_BACK.has(piName) ? args : pack.argumentsOnly("toClaude", { name: piName, input: args });
}
