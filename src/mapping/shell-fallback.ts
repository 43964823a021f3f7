import { compileCondition, type Lookup } from "../json/condition";
import { listOf, own, type JsonObject } from "../json/record";
import { compileAt, ruleError, type Place } from "../json/rule-error";
import { shellQuote } from "../text/shell-quote";
import type { FlatArguments } from "./argument-path";
import { compileRules } from "./argument-rule";
import { completeTool, isOnlyViaShell } from "./complete-tool";
import type { HostShell, MappingPack, ShellRule, ToolRules } from "./mapping-pack";
import { parametersOf } from "./parameter";
import { compileRouteAdditions } from "./route-additions";
import { compileRouter, type Router } from "./routing";
import { fill, placeholdersOf } from "./template";
import type { MappingContext } from "./tool-mapping";
import { applyRules, Notes, readArguments, spread } from "./translate-arguments";

/** Compiles the `shell` rule of the tool at a place. */
export function compileShellFallback(tool: ToolRules, rule: ShellRule, pack: MappingPack, toolPlace: Place): Router {
  const { shell } = pack;
  const place = { ...toolPlace, pointer: `${toolPlace.pointer}/shell` };
  if (!shell) throw ruleError(place, "a shell rule needs the pack's \"shell\", which names the host's shell tool.");
  const rules = compileRules(rule.args, { ...place, pointer: `${place.pointer}/args` });
  const commands = rule.pipeline.map(({ argv, ok = [] }, index) => {
    const at = { ...place, pointer: `${place.pointer}/pipeline/${index}/argv` };
    if (typeof argv[0] !== "string" || placeholdersOf(argv[0]).length > 0)
      throw ruleError(at, "the first word must be a program's name.");
    const groups = argv.map((word) => (typeof word === "string" ? { words: [word] } : word));
    return {
      ok,
      groups: groups.map((group) => ({
        ...group,
        expand: compileWords(group.words),
        holds: compileAt(at, () => compileCondition(group.when)),
      })),
    };
  });
  const groups = commands.flatMap((command) => command.groups);
  const used = new Set([
    ...[rule.cd, ...groups.flatMap((group) => group.words)].flatMap(placeholdersOf),
    ...groups.flatMap((group) => listOf(group.when).flatMap(Object.keys)),
  ]);
  const from = parametersOf(tool.schemas?.claude);
  const expandFolder = compileWords(listOf(rule.cd));
  const inputFor = compileShellInput(shell, pack, place.source);
  // Where the host has a tool of its own, the routes are that tool's.
  const setByRoutes = isOnlyViaShell(tool, pack) ? compileRouteAdditions(tool, "toHost", toolPlace) : undefined;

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
    const lookup: Lookup = (name) => given.get(name);
    const stages = commands.map(({ groups, ok }) => {
      const words: string[] = [];
      for (const { holds, expand } of groups) if (holds(lookup)) for (const word of expand(values)) words.push(word);
      const text = words.join(" ");
      return ok.length === 0 ? text : `{ ${text} || case $? in ${ok.join("|")}) ;; *) false ;; esac; }`;
    });
    const [folder] = expandFolder(values);
    // The subshell keeps `cd` and `pipefail` from outliving the call on a host whose shell persists.
    const command = `(set -o pipefail; ${folder === undefined ? "" : `CDPATH= cd -- ${folder} && `}${stages.join(" | ")})`;
    const needed = inputFor(command, context, notes);
    const { [shell.argument]: overwrites, ...added } = setByRoutes?.(given, notes) ?? {};
    if (overwrites !== undefined)
      notes.add({ lossy: "a route sets it, but the shell rule's command stays." }, shell.argument);
    return { target: shell.tool, notes, calls: [{ name: shell.tool, input: { ...needed, ...added, ...unknown } }] };
  };
}

/** A command goes to the shell as one of Bash's does, so that a pack says only once what its shell needs. */
function compileShellInput(shell: HostShell, pack: MappingPack, source: string) {
  const index = pack.tools.findIndex(
    ({ claude, host, oneWay }) => claude === "Bash" && host === shell.tool && oneWay !== "toClaude",
  );
  const place = { source, pointer: `/tools/${index}` };
  const bash = pack.tools[index];
  const asBash = bash && compileRouter(completeTool(bash, pack, place), "toHost", place);

  return (command: string, context: MappingContext | undefined, notes: Notes): JsonObject => {
    const routed = asBash?.({ command }, context);
    const [call, ...more] = routed?.calls ?? [];
    const isOneShellCall = call?.name === shell.tool && more.length === 0 && Object.hasOwn(call.input, shell.argument);
    if (!routed || !isOneShellCall) return { [shell.argument]: command, ...shell.set };
    for (const lossy of routed.notes.lossy) notes.add({ lossy });
    for (const unsupported of routed.notes.unsupported) notes.add({ unsupported });
    return { ...call.input, ...shell.set };
  };
}

/** Gives a group's quoted words: none if a placeholder has no value, and once for each value of an `each` rule. */
function compileWords(words: readonly string[]): (values: FlatArguments) => readonly string[] {
  const names = words.flatMap(placeholdersOf);
  if (names.length === 0) {
    const quoted = words.map(shellQuote);
    return () => quoted;
  }
  return (values) => {
    if (names.some((name) => values.get(name) === undefined)) return [];
    const quoted: string[] = [];
    for (const one of spread(new Map(names.map((name) => [name, values.get(name)]))))
      for (const word of words) quoted.push(shellQuote(fill(word, (name) => one.get(name)) as string));
    return quoted;
  };
}
