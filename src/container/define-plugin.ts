import { isRecord, listOf, nonEmpty } from "../json/record";
import { ruleError, type Place } from "../json/rule-error";
import { InputError } from "../text/input-error";
import { suggest } from "../text/suggest";
import { KIND_NAMES, KINDS, type Kind, type Plugin, type RulePack } from "./plugin";
import { compilePack } from "./rule-pack";

const FIELDS: string[] = KIND_NAMES.map((kind) => KINDS[kind].field);

/**
 * Checks a plugin's shape and gives it back; a rule pack is compiled into a plugin.
 *
 * @throws {@link InputError} naming the plugin, the place and the cause.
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
    const hint = suggest(key, FIELDS);
    if (!gives || hint.startsWith("Did") || /^(policy|policies|controlPolicy|mappings?)$/.test(key)) {
      throw ruleError(
        at(`/${key}`),
        `a plugin has no such field${key === "$schema" ? ', and a rule pack needs "kind".' : `. ${hint}`}`,
      );
    }
  }
  for (const kind of KIND_NAMES) {
    const { field, many } = KINDS[kind];
    if (many && value[field] !== undefined && !Array.isArray(value[field]))
      throw ruleError(at(`/${field}`), "must be an array");
    for (const { provided, pointer } of providedBy(value as unknown as Plugin, kind)) {
      if (typeof provided !== "function") assertProvider(kind, provided, at(pointer));
    }
  }
  return value as unknown as Plugin;
}

/** What a plugin gives of one kind. */
export function providedBy(plugin: Plugin, kind: Kind): { provided: unknown; pointer: string }[] {
  const { field, many } = KINDS[kind];
  const all = many ? listOf<unknown>(plugin[field]) : plugin[field] === undefined ? [] : [plugin[field]];
  return all.map((provided, index) => ({ provided, pointer: many ? `/${field}/${index}` : `/${field}` }));
}

/** Throws unless a provider has its kind's shape. */
export function assertProvider(kind: Kind, provider: unknown, place: Place): void {
  const expect = (holds: unknown, pointer: string, problem: string) => {
    if (!holds) throw ruleError({ ...place, pointer: place.pointer + pointer }, problem);
  };
  const isNames = (list: unknown) => list === undefined || (Array.isArray(list) && list.every(nonEmpty));
  if (!isRecord(provider)) return expect(false, "", `must be an object or a class, not ${typeName(provider)}`);
  for (const method of KINDS[kind].methods)
    expect(typeof provider[method] === "function", `/${method}`, "must be a function");
  expect(isNames(provider.profiles), "/profiles", "must be an array of names");
  if (kind === "pairer")
    expect(provider.track === undefined || typeof provider.track === "function", "/track", "must be a function");
  if (kind !== "mapping") return;
  expect(nonEmpty(provider.host), "/host", "must be the host's name");
  expect(Array.isArray(provider.tools), "/tools", "must be an array");
  (provider.tools as unknown[]).forEach((tool, index) => {
    const fields = isRecord(tool) ? tool : {};
    for (const side of ["claude", "host"])
      expect(nonEmpty(fields[side]), `/tools/${index}/${side}`, "must be a tool's name");
    for (const list of ["aliases", "cosmetic"])
      expect(isNames(fields[list]), `/tools/${index}/${list}`, "must be an array of names");
  });
}

function typeName(value: unknown): string {
  return value == null ? String(value) : Array.isArray(value) ? "an array" : `a ${typeof value}`;
}
