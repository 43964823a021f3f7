import { isRecord, nonEmpty, type JsonObject } from "../json/record";
import { ruleError } from "../json/rule-error";
import { InputError } from "../text/input-error";
import { nearestWord, suggest } from "../text/suggest";
import { KIND_NAMES, KINDS } from "./kinds";
import type { Kind, Plugin, RulePack } from "./plugin";
import { assertProvider, typeName } from "./provider-shape";
import { compilePack } from "./rule-pack";

const FIELDS: string[] = [...KIND_NAMES.map((kind) => KINDS[kind].field), "rulePacks", "plainFunctions"];
const SHORT_FIELDS = /^(policy|policies|controlPolicy|mappings?)$/;

/**
 * Checks a plugin's shape and gives it back; a rule pack is compiled into a plugin.
 *
 * @throws {@link InputError} naming the plugin, the place and the cause.
 * @example
 * ```js
 * import { createToolpact, definePlugin } from "toolpact";
 *
 * const noWrites = {
 *   decide({ tool_name }) {
 *     if (tool_name === "Write") return { behavior: "deny", message: "Read only." };
 *   },
 * };
 * const plugin = definePlugin({ apiVersion: 1, name: "no-writes", controlPolicies: [noWrites] });
 *
 * const { policy } = createToolpact({ plugins: [plugin] });
 * console.log(policy.decide({ tool_name: "Write", input: {} }).message); // Read only.
 * ```
 */
export function definePlugin(plugin: Plugin | RulePack): Plugin {
  return toPlugin(plugin, nonEmpty(plugin?.name) ?? "plugin");
}

/** Like {@link definePlugin}, for a value from anywhere. */
export function toPlugin(value: unknown, source: string): Plugin {
  const at = (pointer: string) => ({ source, pointer });
  if (!isRecord(value)) throw new InputError(source, `a plugin must be an object, not ${typeName(value)}`);
  if (value.apiVersion !== 1) {
    const later = typeof value.apiVersion === "number" && value.apiVersion > 1;
    const problem = later
      ? `version ${value.apiVersion} is later than this toolpact, which reads version 1. Upgrade toolpact.`
      : "must be the number 1";
    throw ruleError(at("/apiVersion"), problem);
  }
  if ("kind" in value) return compilePack(value, source);
  if (!nonEmpty(value.name)) throw ruleError(at("/name"), "must be a string that is not empty");
  // A misspelt field would switch a provider off in silence; other extra fields are the author's own.
  const gives = FIELDS.some((field) => value[field] !== undefined);
  for (const key of Object.keys(value)) {
    if (["apiVersion", "name", "description", "version", ...FIELDS].includes(key)) continue;
    const isMisspelt = nearestWord(key, FIELDS) !== undefined || SHORT_FIELDS.test(key);
    if (gives && !isMisspelt) continue;
    if (key === "$schema") throw ruleError(at("/$schema"), 'a plugin has no such field, and a rule pack needs "kind".');
    throw ruleError(at(`/${key}`), `a plugin has no such field. ${suggest(key, FIELDS)}`);
  }
  for (const field of ["rulePacks", "plainFunctions"]) {
    if (value[field] !== undefined && !Array.isArray(value[field]))
      throw ruleError(at(`/${field}`), "must be an array");
  }
  for (const kind of KIND_NAMES) {
    const { field, many } = KINDS[kind];
    if (many && value[field] !== undefined && !Array.isArray(value[field]))
      throw ruleError(at(`/${field}`), "must be an array");
    for (const { provided, pointer } of providedBy(value as unknown as Plugin, kind)) {
      if (typeof provided !== "function") assertProvider(KINDS[kind], provided, at(pointer));
    }
  }
  const plugin = value as unknown as Plugin;
  return plugin.rulePacks ? withPacksCompiled(plugin, source) : plugin;
}

/** A copy of a plugin that has each of its `rulePacks` as a provider, in the field of its kind. */
function withPacksCompiled({ rulePacks = [], ...own }: Plugin, source: string): Plugin {
  const packs = rulePacks.map((pack: unknown, index) => {
    const pointer = `/rulePacks/${index}`;
    if (!isRecord(pack) || !("kind" in pack))
      throw ruleError({ source, pointer }, 'must be a rule pack, which is an object with a "kind"');
    return toPlugin(pack, `${source}: ${pointer}`);
  });
  const compiled: JsonObject = { ...own };
  for (const kind of KIND_NAMES) {
    const { field, many } = KINDS[kind];
    const providers = [...packs, own].flatMap((plugin) => providedBy(plugin, kind)).map(({ provided }) => provided);
    if (providers.length > 0) compiled[field] = many ? providers : providers.at(-1);
  }
  return compiled as unknown as Plugin;
}

/** What a plugin gives of one kind. */
export function providedBy(plugin: Plugin, kind: Kind): { provided: unknown; pointer: string }[] {
  const { field, many } = KINDS[kind];
  const given: unknown = plugin[field];
  if (given === undefined) return [];
  if (!many) return [{ provided: given, pointer: `/${field}` }];
  return (given as unknown[]).map((provided, index) => ({ provided, pointer: `/${field}/${index}` }));
}
