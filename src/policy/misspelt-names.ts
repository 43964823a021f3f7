import { isRecord, listOf, own } from "../json/record";
import { CLAUDE_TOOL_NAMES, claudeTool } from "../conversation/claude-tools";
import { MCP_PREFIX } from "../conversation/mcp-name";
import { nearestWord, suggest } from "../text/suggest";
import type { CompiledRule } from "./compile-rule";
import { withPlainSpaces, withSpacesShown } from "./odd-spaces";
import type { PolicyRule } from "./policy-pack";

/** A pattern with one leading slash, and then a folder that is far more often the system's than a project's. */
const SYSTEM_FOLDER = /^\/(etc|usr|var|home|root|Users|opt|proc|sys|boot|sbin|mnt|tmp|private|Volumes)(\/|$)/;

/** Says of each rule which of its tools, arguments, paths, domains and spaces look like slips. */
export function misspeltNames(rules: readonly CompiledRule[]): string[] {
  return rules.flatMap(({ written, decision }) =>
    [
      ...oddSpaces(written),
      ...misspeltTools(written),
      ...misspeltArguments(written),
      ...misplacedPaths(written),
      ...domainsWithPaths(written),
    ].map((slip) => `the rule "${decision.rule}" ${slip}`),
  );
}

function oddSpaces({ tool, command, path, domain, arguments: values = {} }: PolicyRule): string[] {
  return [tool, command, path, domain, Object.values(values)]
    .flatMap((patterns) => listOf(patterns))
    .filter((pattern) => withPlainSpaces(pattern) !== pattern)
    .map((pattern) => `has an odd space in ${withSpacesShown(pattern)}. Did you mean "${withPlainSpaces(pattern)}"?`);
}

/** A name that is far from all of Claude's may be a host's own tool. */
function misspeltTools({ tool }: PolicyRule): string[] {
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

/** A project may have an `etc` of its own. A rule's examples show which one is meant, and conformance runs them. */
function misplacedPaths({ path, examples }: PolicyRule): string[] {
  if (examples?.match) return [];
  return listOf(path)
    .filter((pattern) => SYSTEM_FOLDER.test(pattern))
    .map((pattern) => `has the path "${pattern}", which starts from the project. Did you mean "/${pattern}"?`);
}

function domainsWithPaths({ domain }: PolicyRule): string[] {
  return listOf(domain)
    .filter((pattern) => /^[^/]+\/[^/]/.test(pattern))
    .map((pattern) => `has the domain "${pattern}", but only the host is matched, whatever the URL's path is`);
}

function propertyNames(schema: unknown): string[] {
  const properties = own(schema, "properties");
  return isRecord(properties) ? Object.keys(properties) : [];
}
