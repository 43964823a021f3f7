import { own } from "../json/record";
import { ruleError, type Place } from "../json/rule-error";
import type { JsonSchema } from "../json/schema";
import { longForm } from "./argument-rule";
import { claudeTool } from "../conversation/claude-tools";
import type { ArgumentRules, MappingPack, Route, ShellRule, ToolRules } from "./mapping-pack";
import { parametersOf } from "./parameter";
import shellCommands from "./shell-commands.json";
import type { MappedTool } from "./tool-mapping";

/** A pack's tool, with what it leaves to be understood filled in: the built-in schema and command, and its directions. */
export function completeTool(tool: ToolRules, pack: MappingPack, place: Place): ToolRules {
  const hostSchemaOf = (name: string) => own(pack.hostSchemas, name) as JsonSchema | undefined;
  const builtIn = tool.schemas?.claude === undefined ? claudeTool(tool.claude) : undefined;
  const claude = tool.schemas?.claude ?? builtIn?.schema;
  const host = tool.schemas?.host ?? hostSchemaOf(tool.host);
  const shell = tool.shell ?? (tool.viaShell ? builtInCommand(tool, place) : undefined);
  if (tool.patch && tool.claude !== "Edit" && tool.claude !== "Write")
    throw ruleError(place, 'only Edit and Write can have "patch".');
  const withSchema = (route: Route) =>
    route.tool === undefined ? route : { ...route, schema: route.schema ?? hostSchemaOf(route.tool) };
  return {
    ...tool,
    shell,
    schemas: { ...(claude !== undefined && { claude }), ...(host !== undefined && { host }) },
    // Without the host's schema, nobody knows that the host does not take a label, so it passes through.
    cosmetic: tool.cosmetic ?? (host === undefined ? undefined : builtIn?.cosmetic),
    oneWay: tool.oneWay ?? (isOnlyViaShell({ ...tool, shell }, pack) ? "toHost" : undefined),
    sharesHost: tool.sharesHost ?? (tool.backWhen ?? tool.patch) !== undefined,
    toHost: tool.toHost?.map(withSchema),
  };
}

/** Whether the host has no tool of its own for it, only the command. */
export function isOnlyViaShell({ host, shell }: ToolRules, pack: MappingPack): boolean {
  return shell !== undefined && host === pack.shell?.tool;
}

/** What a compiled pack says of a completed tool. That of a sound pack has no stray arguments to look for. */
export function mappedToolOf(tool: ToolRules, aliases: string[], isSound: boolean): MappedTool {
  const { claude, host, schemas = {}, cosmetic, oneWay, sharesHost, differences } = tool;
  const toHost = ignoredArguments([{ args: tool.args }, ...(tool.toHost ?? [])]);
  const toClaude = ignoredArguments(tool.toClaude ?? []);
  const strayArguments = isSound ? [] : strayArgumentsOf(tool);
  return {
    claude,
    host,
    ...(aliases.length > 0 && { aliases }),
    ...(Object.keys(schemas).length > 0 && { schemas }),
    ...(cosmetic && { cosmetic }),
    ...(strayArguments.length > 0 && { strayArguments }),
    ...(oneWay && { oneWay }),
    ...(sharesHost && { sharesHost }),
    ...(differences && { differences }),
    ...(toHost.length + toClaude.length > 0 && { ignored: { toHost, toClaude } }),
  };
}

function builtInCommand({ claude }: ToolRules, place: Place): ShellRule {
  const command = own(shellCommands, claude) as ShellRule | undefined;
  if (command) return command;
  throw ruleError(place, `there is a built-in command only for ${Object.keys(shellCommands).join(", ")}.`);
}

function ignoredArguments(routes: readonly Route[]): string[] {
  const rules: ArgumentRules = Object.assign({}, ...routes.filter(({ when }) => !when).map(({ args }) => args));
  return Object.keys(rules).filter((name) => longForm(rules[name]!).every(({ ignore, when }) => ignore && !when));
}

/** The arguments that a tool's rules take for Claude's, and that neither its schema nor the built-in one lists. */
function strayArgumentsOf({ claude, schemas, args, toHost = [], toClaude = [] }: ToolRules): string[] {
  const known = Object.keys({ ...parametersOf(claudeTool(claude)?.schema), ...parametersOf(schemas?.claude) });
  if (known.length === 0) return [];
  const read = [args, ...toHost.map((route) => route.args)].flatMap((rules) => Object.keys(rules ?? {}));
  const written = toClaude
    .filter(({ tool }) => tool === undefined)
    .flatMap((route) => Object.values(route.args ?? {}).flatMap(longForm))
    .flatMap(({ to }) => to ?? []);
  const outermost = [...read, ...written].map((path) => path.replace(/[.[].*/, ""));
  return [...new Set(outermost)].filter((name) => !known.includes(name));
}
