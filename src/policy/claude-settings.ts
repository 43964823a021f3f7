import { MCP_PREFIX } from "../conversation/mcp-name";
import { isRecord, listOf, own } from "../json/record";
import { ruleError } from "../json/rule-error";
import { nearestWord, suggest } from "../text/suggest";
import type { Decision } from "./control-policy";
import { isRelative } from "./path-pattern";
import type { PolicyPack, PolicyRule } from "./policy-pack";
import { toolFacts, TOOLS } from "./vocabulary";

type Behavior = Decision["behavior"];
type Conditions = Omit<PolicyRule, "decision">;
/** The conditions under which a rule matches, or why it never does. */
type RuleReading = Conditions[] | { neverMatches: string };

const BEHAVIORS: Behavior[] = ["deny", "ask", "allow"];
const OLD_NAMES = new Map([["Task", "Agent"]]);
/** The argument that `Tool(name)` is about. */
const NAMED_BY = new Map([
  ["Agent", "subagent_type"],
  ["Skill", "skill"],
  ["PowerShell", "command"],
]);
/** For these tools, `name:value` is a parameter only if the name is one of these; otherwise the colon is text. */
const PARAMETERS = new Map([
  ["Bash", ["timeout", "description", "run_in_background", "dangerouslyDisableSandbox"]],
  ["Read", ["offset", "limit", "pages"]],
  ["Edit", ["old_string", "new_string", "replace_all"]],
  ["WebFetch", ["prompt"]],
  ["PowerShell", ["timeout", "description", "run_in_background"]],
]);
const PRIMARY = ["command", "file_path", "path", "notebook_path", "url"];

/** The `permissions` of a Claude Code settings file as a pack, and why each rule that was left out never matches. */
export function importSettings(
  settings: unknown,
  source: string,
  root: string,
): { pack: PolicyPack; warnings: string[] } {
  const permissions = own(settings, "permissions") ?? {};
  if (!isRecord(permissions)) throw ruleError({ source, pointer: "/permissions" }, "must be an object");
  const rules: PolicyRule[] = [];
  const warnings: string[] = own(settings, "permissions")
    ? []
    : ["it has no permissions, so it has no opinion on any call"];
  for (const key of Object.keys(permissions)) {
    const meant = nearestWord(key, BEHAVIORS);
    if (meant !== undefined && meant !== key)
      warnings.push(`/permissions/${key}: no such list. ${suggest(key, BEHAVIORS)}`);
  }
  for (const decision of BEHAVIORS) {
    const list = permissions[decision] ?? [];
    if (!Array.isArray(list))
      throw ruleError({ source, pointer: `/permissions/${decision}` }, "must be an array of rules");
    list.forEach((id: unknown, index) => {
      const pointer = `/permissions/${decision}/${index}`;
      if (typeof id !== "string") throw ruleError({ source, pointer }, "a rule must be a string");
      const read = readRule(
        id.trim(),
        decision,
        rules.filter((rule) => rule.decision === decision),
      );
      if ("neverMatches" in read) warnings.push(`${pointer}: the rule "${id}" never matches: ${read.neverMatches}`);
      else rules.push(...read.map((conditions) => ({ id, decision, ...conditions })));
    });
  }
  return { pack: { apiVersion: 1, kind: "policy", name: source, root, rules }, warnings };
}

/** The conditions of one rule, or why it never matches. An exception changes the earlier rules instead. */
function readRule(text: string, decision: Behavior, earlier: PolicyRule[]): RuleReading {
  const [, name, escaped] = /^([^()\s]+)(?:\((.*)\))?$/s.exec(text) ?? [];
  if (!name) return { neverMatches: "write Tool or Tool(specifier)" };
  const tool = OLD_NAMES.get(name) ?? name;
  const isAllow = decision === "allow";
  if (isAllow && tool.includes("*") && !/^mcp__[^*]+__/.test(tool))
    return { neverMatches: "an allow takes * only after mcp__server__" };
  const meant = Object.keys(TOOLS).find((known) => known !== tool && known.toLowerCase() === tool.toLowerCase());
  if (meant) return { neverMatches: `the tool is spelt ${meant}` };
  if (escaped !== undefined && tool.startsWith(MCP_PREFIX)) return { neverMatches: "an MCP rule takes no parentheses" };
  if (!escaped || escaped === "*") return [{ tool }];

  const specifier = escaped.replace(/\\([()])/g, "$1");
  const [, parameter = "", value = ""] = /^(\w+)\s*:\s*(.*)$/s.exec(specifier) ?? [];
  if (PRIMARY.includes(parameter) && !(tool === "Bash" && value === "*"))
    return { neverMatches: `${parameter} is the tool's main argument: give the pattern alone` };
  if (parameter && (PARAMETERS.get(tool)?.includes(parameter) ?? tool !== "Skill")) {
    // `timeout:*` is also the command `timeout`.
    const asCommand = tool === "Bash" && value === "*" ? [{ tool, command: specifier }] : [];
    if (!isAllow) return [{ tool, arguments: { [parameter]: value } }, ...asCommand];
    return asCommand.length > 0 ? asCommand : { neverMatches: "only deny and ask rules can match a parameter" };
  }
  const facts = toolFacts(tool);
  if (facts.command) return [{ tool, command: specifier }];
  if (facts.url)
    return parameter === "domain" && value
      ? [{ tool, domain: value }]
      : { neverMatches: "write WebFetch(domain:host)" };
  if (tool === "Read" || tool === "Edit") return pathRule(tool, specifier, decision, earlier);
  if (facts.read ?? facts.edit)
    return { neverMatches: `path rules are written as ${facts.read ? "Read" : "Edit"}(path)` };
  const argument = NAMED_BY.get(tool);
  if (!argument || (isAllow && argument === "command"))
    return { neverMatches: `toolpact does not know what a specifier of ${tool} allows or stops` };
  const prefix = specifier.replace(/[: ]\*$/, "");
  return (prefix === specifier ? [specifier] : [prefix, `${prefix} *`]).map((pattern) => ({
    tool,
    arguments: { [argument]: pattern },
  }));
}

function pathRule(tool: string, pattern: string, decision: Behavior, earlier: PolicyRule[]): RuleReading {
  // What may not be read may not be changed either.
  const tools = tool === "Read" && decision === "deny" ? ["Read", "Edit"] : [tool];
  if (!pattern.startsWith("!"))
    return [{ tool: tools, path: [isRelative(pattern) && !pattern.startsWith("./") ? `./${pattern}` : pattern] }];
  const carved = earlier.filter(
    (rule) => listOf(rule.tool)[0] === tool && Array.isArray(rule.path) && isRelative(rule.path[0]!),
  );
  for (const rule of decision === "allow" ? [] : carved) (rule.path as string[]).push(pattern);
  return decision !== "allow" && carved.length > 0
    ? []
    : { neverMatches: "an exception needs an earlier deny or ask rule with a relative path" };
}
