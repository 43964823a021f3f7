import { MCP_PREFIX } from "../../conversation/mcp-name";
import { isRecord, listOf, own } from "../../json/record";
import { ruleError } from "../../json/rule-error";
import { nearestWord, suggest } from "../../text/suggest";
import type { Decision } from "../../policy/control-policy";
import { withPlainSpaces, withSpacesShown } from "../../policy/odd-spaces";
import { isRelative } from "../../policy/conditions/path";
import type { PolicyPack, PolicyRule } from "../../policy/policy-pack";
import { toolFacts, TOOLS } from "../../policy/vocabulary";

type Behavior = Decision["behavior"];
type Conditions = Omit<PolicyRule, "decision">;
/** The conditions under which a rule matches, or why it never does. */
type RuleReading = Conditions[] | { neverMatches: string };

const BEHAVIORS: Behavior[] = ["deny", "ask", "allow"];
const OLD_NAMES = new Map([["Task", "Agent"]]);
/** Monitor runs a shell command too, and Claude Code judges that by the rules for Bash. */
const ALSO_COVERS = new Map([["Bash", ["Bash", "Monitor"]]]);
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
  let rules: PolicyRule[] = [];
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
    const earlier: PolicyRule[] = [];
    list.forEach((id: unknown, index) => {
      const pointer = `/permissions/${decision}/${index}`;
      if (typeof id !== "string") throw ruleError({ source, pointer }, "a rule must be a string");
      const { conditions, warning } = readWritten(id, decision, earlier);
      if (warning) warnings.push(`${pointer}: the rule ${warning}`);
      earlier.push(...conditions.map((one) => ({ id, decision, ...one })));
    });
    rules = rules.concat(earlier);
  }
  return { pack: { apiVersion: 1, kind: "policy", name: source, root, plainCommandsOnly: true, rules }, warnings };
}

/** An odd space must neither lose a deny or an ask, which is read as it was meant, nor make an allow of what was none. */
function readWritten(
  written: string,
  decision: Behavior,
  earlier: PolicyRule[],
): { conditions: Conditions[]; warning?: string } {
  const meant = asMeant(written);
  if (meant === written) {
    const read = readRule(written, decision, earlier);
    if ("neverMatches" in read) return { conditions: [], warning: `"${written}" never matches: ${read.neverMatches}` };
    return { conditions: read };
  }
  const conditionsOf = (text: string) => {
    const read = readRule(text, decision, earlier);
    return "neverMatches" in read ? [] : read;
  };
  // A file's name may really have such a space. The policy's own warnings then point it out.
  const paths = conditionsOf(written).filter(({ path }) => path);
  const guards = decision === "allow" ? [] : conditionsOf(meant);
  if (paths.length > 0) return { conditions: [...paths, ...guards] };
  const outcome = guards.length > 0 ? `is read as "${meant}"` : `never matches. Did you mean "${meant}"?`;
  return { conditions: guards, warning: `${withSpacesShown(written)} has an odd space, and ${outcome}` };
}

function asMeant(rule: string): string {
  const [, name, specifier] = /^([^(]*)\((.*)\)$/s.exec(withPlainSpaces(rule)) ?? [];
  if (name === undefined || specifier === undefined) return withPlainSpaces(rule);
  // Brackets with only a space in them are not the empty ones, which stand for the whole tool.
  return `${name.trim()}(${withPlainSpaces(specifier) || specifier})`;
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
  const tools = ALSO_COVERS.get(tool) ?? tool;
  if (!escaped || escaped === "*") return [{ tool: tools }];
  if (escaped.trim() === "") return { neverMatches: "its brackets hold only a space" };

  const specifier = escaped.replace(/\\([()])/g, "$1");
  const [, parameter = "", value = ""] = /^(\w+)\s*:\s*(.*)$/s.exec(specifier) ?? [];
  if (PRIMARY.includes(parameter) && !(tool === "Bash" && value === "*"))
    return { neverMatches: `${parameter} is the tool's main argument: give the pattern alone` };
  if (parameter && (PARAMETERS.get(tool)?.includes(parameter) ?? tool !== "Skill")) {
    // `timeout:*` is also the command `timeout`.
    const asCommand = tool === "Bash" && value === "*" ? [{ tool: tools, command: specifier }] : [];
    if (!isAllow) return [{ tool, arguments: { [parameter]: value } }, ...asCommand];
    return asCommand.length > 0 ? asCommand : { neverMatches: "only deny and ask rules can match a parameter" };
  }
  const facts = toolFacts(tool);
  if (facts.command) return [{ tool: tools, command: specifier }];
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
