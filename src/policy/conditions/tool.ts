import { CLAUDE_TOOL_NAMES, claudeTool } from "../../conversation/claude-tools";
import { MCP_PREFIX, MCP_SEPARATOR, underscored } from "../../conversation/mcp-name";
import { isRecord, listOf, own } from "../../json/record";
import { nearestWord, suggest } from "../../text/suggest";
import { compileWildcard } from "../../text/wildcard";
import type { PolicyRule } from "../policy-pack";
import { ACCESS_NAMES, toolFacts } from "../vocabulary";
import { coversPatterns, type RuleCondition } from "./condition";

/** The tool's name. In a rule with a path, `Read` and `Edit` stand for every read and every edit. */
export const toolCondition: RuleCondition = {
  field: "tool",
  compile({ written, matchesTool }) {
    if (!written.path) return ({ tool }) => matchesTool(tool);
    return ({ tool }, { file }) =>
      matchesTool(tool) || (file !== undefined && ACCESS_NAMES[file.access].some(matchesTool));
  },
  patterns: ({ tool }) => listOf(tool),
  covers: coversTools,
  slips: ({ written }) => [...misspeltTools(written), ...misspeltArguments(written)],
};

/** Some agents write the `-` of an MCP name as `_`. A deny or an ask takes both; an allow could reach another server. */
export function compileTool(pattern: string, isAllow: boolean): (tool: string) => boolean {
  const matches = compileName(pattern, isAllow);
  if (isAllow) return matches;
  const matchesUnderscored = compileName(pattern.split("*").map(underscored).join("*"), isAllow);
  return (tool) => matches(tool) || (tool.startsWith(MCP_PREFIX) && matchesUnderscored(underscored(tool)));
}

/** `*` is any text. `mcp__server` is each tool of that server. */
function compileName(pattern: string, isAllow: boolean): (tool: string) => boolean {
  const matches = compileWildcard(pattern);
  if (!pattern.startsWith(MCP_PREFIX) || pattern.includes(MCP_SEPARATOR, MCP_PREFIX.length)) return matches;
  const prefix = pattern + MCP_SEPARATOR;
  // `mcp__a__b__c` may be a tool of the server `a__b`, which an allow for `a` must not reach.
  return (tool) =>
    matches(tool) || (tool.startsWith(prefix) && !(isAllow && tool.includes(MCP_SEPARATOR, prefix.length)));
}

function coversTools(wide: PolicyRule, narrow: PolicyRule): boolean {
  const patterns = listOf(wide.tool);
  if (patterns.includes("*")) return true;
  // A rule with a path also judges other tools' calls that open the file, so it can't be compared with one without.
  if (Boolean(wide.path) !== Boolean(narrow.path)) return false;
  const matches = (pattern: string, tool: string) => compileTool(pattern, wide.decision === "allow")(tool);
  if (narrow.tool !== undefined) return coversPatterns(wide.tool, narrow.tool, matches);
  // A rule that names no tool is for all tools, or, if it has a command, for those that run one.
  return patterns.some((pattern) => matches(pattern, "*") || Boolean(narrow.command && toolFacts(pattern).command));
}

/** A name that is far from all of Claude's may be a host's own tool. */
export function misspeltTools({ tool }: PolicyRule): string[] {
  return listOf(tool).flatMap((name) => {
    if (name.includes("*") || name.startsWith(MCP_PREFIX) || CLAUDE_TOOL_NAMES.includes(name)) return [];
    if (/^mcp[_-](?!_)/.test(name)) return `names the tool "${name}", but an MCP tool's name starts with "mcp__"`;
    const nearest = nearestWord(name, CLAUDE_TOOL_NAMES);
    return nearest ? `names the tool "${name}", which Claude doesn't have. Did you mean "${nearest}"?` : [];
  });
}

function misspeltArguments({ tool, input, arguments: patterns = {} }: PolicyRule): string[] {
  const schemas = listOf(tool).map((name) => claudeTool(name)?.schema);
  if (schemas.length === 0 || schemas.includes(undefined)) return [];
  const known = [...new Set(schemas.flatMap(propertyNames))];
  const required = (own(input, "required") ?? []) as string[];
  return [...new Set([...Object.keys(patterns), ...propertyNames(input), ...required])]
    .filter((name) => !known.includes(name))
    .map((name) => `names the argument "${name}", which none of its tools has. ${suggest(name, known)}`);
}

function propertyNames(schema: unknown): string[] {
  const properties = own(schema, "properties");
  return isRecord(properties) ? Object.keys(properties) : [];
}
