import type { Agent } from "../agents/agent";
import type { DialectPack } from "../dialects/dialect-pack";
import type { EventDialect } from "../dialects/event-dialect";
import type { HistoryFormat } from "../history/history-format";
import type { MappingPack } from "../mapping/mapping-pack";
import type { ToolMapping } from "../mapping/tool-mapping";
import type { OrderingPack } from "../ordering/ordering-pack";
import type { Reorderer } from "../ordering/reorderer";
import type { Pairer } from "../pairing/pairer";
import type { PairingPack } from "../pairing/pairing-pack";
import type { ControlPolicy } from "../policy/control-policy";
import type { PolicyPack } from "../policy/policy-pack";
import type { PlainFunctions } from "./plain-functions";

/** A provider, or a class that the container builds, with what its constructor asks for. */
export type Provided<T> = T | (new (...dependencies: never[]) => T);

/** A set of providers. It need not import toolpact or tsyringe. */
export interface Plugin {
  /** The version of these contracts. */
  apiVersion: 1;
  /** What reports and errors call it. */
  name: string;
  /** Merged by host and tool; the later plugin wins a tool. */
  toolMappings?: Provided<ToolMapping>[];
  /** All are asked; deny beats ask beats allow. */
  controlPolicies?: Provided<ControlPolicy>[];
  /** The later plugin wins. */
  pairer?: Provided<Pairer>;
  /** The later plugin wins. */
  reorderer?: Provided<Reorderer>;
  /** Asked from the last to the first; a later one replaces an earlier one of its name. */
  eventDialects?: Provided<EventDialect>[];
  /** Asked from the last to the first; a later one replaces an earlier one of its name. */
  historyFormats?: Provided<HistoryFormat>[];
  /** A later one replaces an earlier one of its name. */
  agents?: Provided<Agent>[];
  /** Providers as rules, such as JSON files beside a module. They come before those of the other fields. */
  rulePacks?: RulePack[];
  /** For the conformance suite alone: no instance or other command uses them. */
  plainFunctions?: PlainFunctions[];
}

/** A plugin as JSON: one provider, written as rules. */
export type RulePack = MappingPack | PolicyPack | PairingPack | OrderingPack | DialectPack;

/** The contract of each kind of provider. */
export interface Contracts {
  /** Translates calls. */
  mapping: ToolMapping;
  /** Allows or denies them. */
  policy: ControlPolicy;
  /** Joins them with their results. */
  pairer: Pairer;
  /** Puts entries in order. */
  reorderer: Reorderer;
  /** Reads a host's events. */
  dialect: EventDialect;
  /** Reads and writes a stored history. */
  format: HistoryFormat;
  /** Describes an agent's program. */
  agent: Agent;
}

/** A kind of provider. */
export type Kind = keyof Contracts;

/** A kind that the suite checks. An Agent is proved on its real program, by `doctor`. */
export type CheckedKind = Exclude<Kind, "agent">;
