import { compileCondition, type Lookup } from "../json/condition";
import { listOf, own, type JsonObject } from "../json/record";
import { compileAt, ruleError, type Place } from "../json/rule-error";
import { shellQuote } from "../text/shell-quote";
import type { FlatArguments } from "./argument-path";
import { compileRules } from "./argument-rule";
import type { HostShell, ShellRule, ToolRules } from "./mapping-pack";
import { parametersOf } from "./parameter";
import type { Router } from "./routing";
import { fill, placeholdersOf } from "./template";
import { applyRules, Notes, readArguments, spread } from "./translate-arguments";

/** Compiles a tool's `shell` rule. */
export function compileShellFallback(
  tool: ToolRules,
  rule: ShellRule,
  shell: HostShell | undefined,
  place: Place,
): Router {
  if (!shell) throw ruleError(place, "a shell rule needs the pack's \"shell\", which names the host's shell tool.");
  const rules = compileRules(rule.args, { ...place, pointer: `${place.pointer}/args` });
  const commands = rule.pipeline.map(({ argv, ok = [] }, index) => {
    const at = { ...place, pointer: `${place.pointer}/pipeline/${index}/argv` };
    if (typeof argv[0] !== "string" || placeholdersOf(argv[0]).length > 0)
      throw ruleError(at, "the first word must be a program's name.");
    const groups = argv.map((word) => (typeof word === "string" ? { words: [word] } : word));
    return {
      ok,
      groups: groups.map((group) => ({ ...group, holds: compileAt(at, () => compileCondition(group.when)) })),
    };
  });
  const groups = commands.flatMap((command) => command.groups);
  const used = new Set([
    ...[rule.cd, ...groups.flatMap((group) => group.words)].flatMap(placeholdersOf),
    ...groups.flatMap((group) => listOf(group.when).flatMap(Object.keys)),
  ]);
  const from = parametersOf(tool.schemas?.claude);

  return (input, context) => {
    const notes = new Notes();
    const given = readArguments(input, from, notes);
    const { known, passed } = applyRules(
      given,
      { rules, side: "host", cwd: context?.cwd, cosmetic: tool.cosmetic },
      notes,
    );
    const values: FlatArguments = new Map([...passed, ...known]);
    const unknown: JsonObject = Object.fromEntries(
      [...passed].filter(([name]) => {
        if (used.has(name)) return false;
        if (own(from, name) === undefined && name !== shell.argument) return true;
        notes.add({ lossy: "ignored by the shell command." }, name);
        return false;
      }),
    );
    for (const [name, value] of given) {
      if (typeof value === "string" && value.includes("\0"))
        notes.add({ unsupported: "a command can't hold a NUL character." }, name);
    }
    const stages = commands.map(({ groups, ok }) => {
      const text = groups
        .flatMap((group) => (group.holds((name) => given.get(name)) ? expand(group.words, values) : []))
        .join(" ");
      return ok.length === 0 ? text : `{ ${text} || case $? in ${ok.join("|")}) ;; *) false ;; esac; }`;
    });
    const [folder] = expand(listOf(rule.cd), values);
    // The subshell keeps `cd` and `pipefail` from outliving the call on a host whose shell persists.
    const command = `(set -o pipefail; ${folder === undefined ? "" : `CDPATH= cd -- ${folder} && `}${stages.join(" | ")})`;
    return {
      target: shell.tool,
      notes,
      calls: [{ name: shell.tool, input: { [shell.argument]: command, ...shell.set, ...unknown } }],
    };
  };
}

/** The quoted words of a group: none if a placeholder has no value, and once for each value of an `each` rule. */
function expand(words: readonly string[], values: FlatArguments): string[] {
  const names = words.flatMap(placeholdersOf);
  if (names.some((name) => values.get(name) === undefined)) return [];
  return spread(new Map(names.map((name) => [name, values.get(name)]))).flatMap((one) => {
    const lookup: Lookup = (name) => one.get(name);
    return words.map((word) => shellQuote(fill(word, lookup) as string));
  });
}
