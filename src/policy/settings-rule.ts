import { claudeTool } from "../conversation/claude-tools";
import { MCP_PREFIX } from "../conversation/mcp-name";
import { own } from "../json/record";
import type { Decision } from "./control-policy";
import { withPlainSpaces } from "./odd-spaces";
import type { PolicyRule } from "./policy-pack";
import { claudeNamesOf } from "./tool-names";
import { toolFacts, TOOLS } from "./vocabulary";

// One rule in the spelling of Claude Code's settings: `Tool` or `Tool(specifier)`.

/** What a rule asks of a call. */
export type Conditions = Omit<PolicyRule, "decision">;
/** The conditions under which a rule matches, or why it never does. */
export type RuleReading = Conditions[] | { neverMatches: string };

const OLD_NAMES = new Map([["Task", "Agent"]]);
/** Monitor runs a shell command too, and Claude Code judges that by the rules for Bash. */
const ALSO_COVERS = new Map([["Bash", ["Bash", "Monitor"]]]);
/** The argument that `Tool(name)` is about. */
const NAMED_BY = new Map([
  ["Agent", "subagent_type"],
  ["Skill", "skill"],
]);
/** The parameters of the tools whose specifier may hold a colon, and whose schema is not known. */
const PARAMETERS = new Map([
  ["Monitor", ["description", "timeout_ms", "persistent"]],
  ["PowerShell", ["timeout", "description", "run_in_background", "dangerouslyDisableSandbox"]],
  ["Skill", ["args"]],
]);
const HAS_OWN_SPECIFIER = ["Bash", "Read", "Edit", "WebFetch"];
const PRIMARY = ["command", "file_path", "path", "notebook_path", "url"];

/** Reads a rule as Claude Code does. */
export function readSettingsRule(text: string, decision: Decision["behavior"]): RuleReading {
  const [, name, escaped] = /^([^()\s]+)(?:\((.*)\))?$/s.exec(text) ?? [];
  if (!name) return { neverMatches: "write Tool or Tool(specifier)" };
  const tool = OLD_NAMES.get(name) ?? name;
  const isAllow = decision === "allow";
  if (isAllow && tool.includes("*") && !/^mcp__[^*]+__/.test(tool))
    return { neverMatches: "an allow takes * only after mcp__server__" };
  const meant = Object.keys(TOOLS).find((known) => known !== tool && known.toLowerCase() === tool.toLowerCase());
  if (meant) return { neverMatches: `the tool is spelt ${meant}` };
  if (escaped !== undefined && tool.startsWith(MCP_PREFIX)) return { neverMatches: "an MCP rule takes no parentheses" };
  const tools = ALSO_COVERS.get(tool) ?? tool;
  if (!escaped || escaped === "*") {
    // An allow for Bash covers Monitor's command, and not its socket.
    if (isAllow && tool === "Bash") return [{ tool }, { tool: tools, command: "*" }];
    return [{ tool: tools }];
  }
  if (escaped.trim() === "") return { neverMatches: "its brackets hold only a space" };

  const specifier = escaped.replace(/\\([()])/g, "$1");
  const facts = toolFacts(tool);
  const [, parameter = "", value = ""] = /^(-?\w+)\s*:\s*(.*)$/s.exec(specifier) ?? [];
  // `timeout:*` is also the command `timeout`.
  const asCommand = facts.command && value === "*" ? [{ tool: tools, command: specifier }] : [];
  if (PRIMARY.includes(parameter) && asCommand.length === 0)
    return { neverMatches: `${parameter} is the tool's main argument: give the pattern alone` };
  if (parameter && isParameter(tool, parameter)) {
    if (!isAllow) return [{ tool, arguments: { [parameter]: value } }, ...asCommand];
    return asCommand.length > 0 ? asCommand : { neverMatches: "only deny and ask rules can match a parameter" };
  }
  if (facts.command) return [{ tool: tools, command: specifier }];
  if (facts.url)
    return parameter === "domain" && value
      ? [{ tool, domain: value }]
      : { neverMatches: "write WebFetch(domain:host)" };
  // What may not be read may not be changed either.
  if (tool === "Read" && decision === "deny") return [{ tool: ["Read", "Edit"], path: [specifier] }];
  if (tool === "Read" || tool === "Edit") return [{ tool: [tool], path: [specifier] }];
  if (facts.read ?? facts.edit)
    return { neverMatches: `path rules are written as ${facts.read ? "Read" : "Edit"}(path)` };
  const argument = NAMED_BY.get(tool);
  if (!argument) return { neverMatches: `toolpact does not know what a specifier of ${tool} allows or stops` };
  const patterns = tool === "Skill" && !isAllow ? guardedSkills(specifier) : namePatterns(specifier);
  return patterns.map((pattern) => ({ tool, arguments: { [argument]: pattern } }));
}

/** Where a tool has a specifier of its own, a colon in it is text, unless it follows the name of a parameter. */
function isParameter(tool: string, name: string): boolean {
  if (!HAS_OWN_SPECIFIER.includes(tool)) return PARAMETERS.get(tool)?.includes(name) ?? true;
  return !PRIMARY.includes(name) && own(claudeTool(tool)?.schema.properties, name) !== undefined;
}

function namePatterns(specifier: string): string[] {
  const prefix = specifier.replace(/[: ]\*$/, "");
  return prefix === specifier ? [specifier] : [prefix, `${prefix} *`];
}

/** A rule and a call may each write a skill with its slash. `tools:*` also names the skills of the plugin `tools`. */
function guardedSkills(specifier: string): string[] {
  const name = specifier.replace(/^(skill\s*:\s*)?(\/\s*)?/, "");
  if (name === "*") return [name];
  const names = [...namePatterns(name), ...(name.endsWith(":*") ? [name] : [])];
  return names.flatMap((one) => [one, `/${one}`]);
}

/** A rule with no odd spaces. */
export function withPlainRuleSpaces(rule: string): string {
  const [, name, specifier] = /^([^(]*)\((.*)\)$/s.exec(withPlainSpaces(rule)) ?? [];
  if (name === undefined || specifier === undefined) return withPlainSpaces(rule);
  // Brackets with only a space in them are not the empty ones, which stand for the whole tool.
  return `${name.trim()}(${withPlainSpaces(specifier) || specifier})`;
}

/** What the author of a deny or an ask that Claude Code ignores should have written, where that is plain. */
export function mendedRule(rule: string): string {
  const [, name = "", given] = /^([^()\s]+)(?:\((.*)\))?$/s.exec(withPlainRuleSpaces(rule)) ?? [];
  const [tool] = claudeNamesOf(name);
  if (tool === undefined) return rule;
  if (given === undefined) return tool;
  const specifier = given.replace(new RegExp(`^(${PRIMARY.join("|")})\\s*:\\s*(?!\\*$)`), "");
  const facts = toolFacts(tool);
  if (facts.command || specifier === "*" || specifier === "") return `${tool}(${specifier})`;
  if (facts.url) return `${tool}(domain:${specifier.replace(/^domain\s*:\s*/i, "")})`;
  if (facts.read ?? facts.edit) return `${facts.read ? "Read" : "Edit"}(${specifier})`;
  return `${tool}(${specifier})`;
}
