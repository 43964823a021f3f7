import type { JsonObject } from "./record";

/** What a provider of any kind may have. */
export interface Provider {
  /** The optional parts of the spec that it claims. Conformance holds it to these. */
  profiles?: readonly string[];
  /** Its own examples, which conformance runs. */
  examples?: readonly ProviderExample[];
  /** Faults in its rules that do not stop it from loading. Conformance and the commands show them. */
  warnings?: readonly string[];
  /** Rules of its own that contradict each other or guard nothing. It still loads, but conformance fails it. */
  ruleFaults?: readonly string[];
}

/** A call to a provider, and what must come back. */
export interface ProviderExample {
  /** What the example shows. */
  description: string;
  /** The method to call. */
  op: string;
  /** The method's arguments, by name. */
  input: JsonObject;
  /** A JSON Schema that the result must meet. */
  schema: JsonObject;
}

/** What every rule pack starts with. */
export interface PackHeader {
  /** The pack's JSON Schema, for editors. */
  $schema?: string;
  /** The version of the pack format. */
  apiVersion: 1;
  /** The plugin's name. */
  name: string;
  /** What the pack is for. */
  description?: string;
  /** The optional parts of the spec that it claims. */
  profiles?: string[];
}
