import type { JsonObject } from "../json/record";
import { assertValid, ruleError } from "../json/rule-error";
import { shown, type Validator } from "../json/schema";
import { suggest } from "../text/suggest";
import { KIND_NAMES, type Kind, type Plugin, type RulePack } from "./plugin";

// Each validator and engine loads when a pack of its kind does.
const VALIDATORS: Partial<Record<Kind, () => Validator>> = {
  mapping: () => require("#validators/mapping-pack"),
  policy: () => require("#validators/policy-pack"),
  pairer: () => require("#validators/pairer-pack"),
  reorderer: () => require("#validators/reorderer-pack"),
};

/** Checks a rule pack against its kind's schema, and compiles it. */
export function compilePack(value: JsonObject, source: string): Plugin {
  const kind = KIND_NAMES.find((name) => name === value.kind);
  if (!kind)
    throw ruleError(
      { source, pointer: "/kind" },
      `unknown kind ${shown(value.kind)}. ${suggest(String(value.kind), KIND_NAMES)}`,
    );
  assertValid(VALIDATORS[kind]!(), value, source);
  // A copy, so that a later change to the caller's object changes no instance.
  const pack = JSON.parse(JSON.stringify(value)) as RulePack;
  return { apiVersion: 1, name: pack.name, ...providerOf(pack, source) };
}

function providerOf(pack: RulePack, source: string): Partial<Plugin> {
  switch (pack.kind) {
    case "mapping": {
      const { compileMapping } = require("../mapping/mapping-engine") as typeof import("../mapping/mapping-engine");
      return { toolMappings: [compileMapping(pack, source)] };
    }
    case "policy": {
      const { compilePolicy } = require("../policy/policy-engine") as typeof import("../policy/policy-engine");
      return { controlPolicies: [compilePolicy(pack, source)] };
    }
    case "pairer": {
      const { compilePairer } = require("../pairing/pairing-engine") as typeof import("../pairing/pairing-engine");
      return { pairer: compilePairer(pack, source) };
    }
    case "reorderer": {
      const { compileReorderer } =
        require("../ordering/ordering-engine") as typeof import("../ordering/ordering-engine");
      return { reorderer: compileReorderer(pack, source) };
    }
  }
}
