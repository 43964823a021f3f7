import type { JsonObject } from "../json/record";
import { assertValid, ruleError } from "../json/rule-error";
import { shown } from "../json/schema";
import { suggest } from "../text/suggest";
import { KIND_NAMES, KINDS, providerOf } from "./kinds";
import type { Plugin, RulePack } from "./plugin";

const PACK_KINDS = KIND_NAMES.filter((kind) => KINDS[kind].pack);

/** Checks a rule pack against its kind's schema, and compiles it. */
export function compilePack(value: JsonObject, source: string): Plugin {
  const kind = PACK_KINDS.find((name) => name === value.kind);
  if (!kind)
    throw ruleError(
      { source, pointer: "/kind" },
      `unknown kind ${shown(value.kind)}. ${suggest(String(value.kind), PACK_KINDS)}`,
    );
  const { field, many, pack: rules } = KINDS[kind];
  assertValid(rules!.validator(), value, source);
  // A copy, so that a later change to the caller's object changes no instance.
  const pack = JSON.parse(JSON.stringify(value)) as RulePack;
  const provider = providerOf(pack, source);
  return { apiVersion: 1, name: pack.name, [field]: many ? [provider] : provider };
}
