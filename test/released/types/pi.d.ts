import type { MappedTool } from "./index";
export declare const TOOL_MAPPINGS: readonly MappedTool[];
export declare function mapClaudeToolNameToPi(claudeName: string): string;
export declare function mapPiToolNameToClaude(piName: string): string;
export declare function translateClaudeArgsToPi(
  claudeName: string,
  args: Record<string, unknown>,
): Record<string, unknown>;
export declare function translatePiArgsToClaude(piName: string, args: Record<string, unknown>): Record<string, unknown>;
