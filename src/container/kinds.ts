import { AGENTS } from "../agents";
import type { Validator } from "../json/schema";
import { combinePolicies } from "../policy/combine-policies";
import { builtInPack } from "./packs";
import { compilePairerPack, PAIRER_SLOT } from "./pairer-slot";
import type { CheckedKind, Contracts, Kind, Plugin, RulePack } from "./plugin";
import {
  checkAgentFields,
  checkDialectFields,
  checkFormatFields,
  checkMappingFields,
  type Shape,
} from "./provider-shape";
import { lazyRegistration, type Registration, type Slot } from "./registration";
import { AGENT, CONTROL_POLICY, EVENT_DIALECT, HISTORY_FORMAT, REORDERER, TOOL_MAPPING } from "./tokens";

/** All that the container knows of one kind of provider. */
export interface KindDescription<K extends Kind> extends Slot, Shape {
  /** The field of a plugin that gives it. */
  field: Exclude<keyof Plugin, "apiVersion" | "name">;
  /** Whether that field is a list. */
  many: boolean;
  /** The defaults hold only while nobody gives a provider of this kind. */
  defaultsStepAside?: boolean;
  /** How a rule pack of this kind is checked and compiled. Absent where the kind has no packs. */
  pack?: {
    validator(): Validator;
    compile(pack: Extract<RulePack, { kind: K }>, source: string): Contracts[K];
  };
}

/** The kinds. Each validator, engine and default loads when it is first needed, so that commands start quickly. */
export const KINDS: { readonly [K in Kind]: KindDescription<K> } = {
  mapping: {
    field: "toolMappings",
    many: true,
    token: TOOL_MAPPING,
    methods: ["toHost", "toClaude"],
    checkFields: checkMappingFields,
    defaults: () => AGENTS.flatMap((agent) => agent.toolMappings.map((one) => asDefault(one.host, one))),
    pack: {
      validator: () => require("#validators/mapping-pack"),
      compile(pack, source) {
        const engine = require("../mapping/mapping-engine") as typeof import("../mapping/mapping-engine");
        return engine.compileMapping(pack, source);
      },
    },
  },
  policy: {
    field: "controlPolicies",
    many: true,
    token: CONTROL_POLICY,
    methods: ["decide"],
    defaults: () => defaultPack("host-executes"),
    defaultsStepAside: true,
    combine: (policies) => combinePolicies(policies.map(({ name, get }) => [name, get() as Contracts["policy"]])),
    pack: {
      validator: () => require("#validators/policy-pack"),
      compile(pack, source) {
        const engine = require("../policy/policy-engine") as typeof import("../policy/policy-engine");
        return engine.compilePolicy(pack, source);
      },
    },
  },
  pairer: {
    field: "pairer",
    many: false,
    ...PAIRER_SLOT,
    methods: ["pair"],
    optionalMethods: ["track"],
    pack: { validator: () => require("#validators/pairer-pack"), compile: compilePairerPack },
  },
  reorderer: {
    field: "reorderer",
    many: false,
    token: REORDERER,
    methods: ["reorder"],
    defaults: () => defaultPack("lossless"),
    pack: {
      validator: () => require("#validators/reorderer-pack"),
      compile(pack, source) {
        const engine = require("../ordering/ordering-engine") as typeof import("../ordering/ordering-engine");
        return engine.compileReorderer(pack, source);
      },
    },
  },
  dialect: {
    field: "eventDialects",
    many: true,
    token: EVENT_DIALECT,
    methods: ["recognises", "toEvents"],
    optionalMethods: ["reply"],
    checkFields: checkDialectFields,
    defaults: () =>
      AGENTS.flatMap(({ packs, eventDialects }) =>
        Object.keys(packs.dialect).map((name, index) => asDefault(name, eventDialects[index])),
      ),
    pack: {
      validator: () => require("#validators/dialect-pack"),
      compile(pack, source) {
        const engine = require("../dialects/dialect-engine") as typeof import("../dialects/dialect-engine");
        return engine.compileDialect(pack, source);
      },
    },
  },
  format: {
    field: "historyFormats",
    many: true,
    token: HISTORY_FORMAT,
    methods: ["recognises", "read", "write"],
    optionalMethods: [
      "relink",
      "withId",
      "withHeld",
      "create",
      "display",
      "sessionOf",
      "subagents",
      "innerCalls",
      "reader",
      "readBody",
      "listPath",
      "withEntries",
      "embedded",
    ],
    checkFields: checkFormatFields,
    defaults() {
      const { BUILT_IN_FORMATS } =
        require("../formats/built-in-formats") as typeof import("../formats/built-in-formats");
      const formats = [...BUILT_IN_FORMATS, ...AGENTS.flatMap((agent) => agent.historyFormats)];
      return formats.map((format) => asDefault(format.name, format));
    },
  },
  agent: {
    field: "agents",
    many: true,
    token: AGENT,
    methods: [],
    checkFields: checkAgentFields,
    defaults: () => AGENTS.flatMap(({ agents }) => agents.map((agent) => asDefault(agent.name, agent))),
  },
};

/** The kinds, in the order in which they are listed everywhere. */
export const KIND_NAMES = Object.keys(KINDS) as Kind[];

/** The kinds that the suite checks, and that `init` starts. */
export const CHECKED_KINDS = KIND_NAMES.filter((kind): kind is CheckedKind => kind !== "agent");

/** Compiles a pack that meets its kind's schema. */
export function providerOf(pack: RulePack, source: string): unknown {
  return KINDS[pack.kind].pack!.compile(pack as never, source);
}

function defaultPack(name: string): Registration[] {
  return [lazyRegistration(name, () => providerOf(builtInPack(name), name), { isDefault: true })];
}

function asDefault(name: string, provider: unknown): Registration {
  return { name, isDefault: true, get: () => provider };
}
