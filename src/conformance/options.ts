import type { InstanceOptions } from "../container/instance-options";

/**
 * What selects and tunes a run. With `parent`, the providers on that container are checked before the plugins'; with
 * `toolpact`, those of that instance. Each other field is the `conform` flag of that name.
 */
export interface ConformanceOptions extends Pick<InstanceOptions, "parent" | "toolpact"> {
  /** Runs only these requirements or cases. A pattern may be whole parts of a case's id, and `*` is any text. */
  only?: readonly string[];
  /** The seed of the generated inputs. The default is 1. */
  seed?: number;
  /** Folders with more fixture files. */
  fixtures?: readonly string[];
  /** A file of known failures. They fail nothing, but one that now passes fails the run. */
  baseline?: string;
  /** Runs only the cases of this version of the spec. The default is the latest. */
  spec?: string;
  /** The milliseconds that one call to a provider may take. The default is 2000. */
  timeout?: number;
  /** A shell command that speaks the JSON-lines protocol, to check instead of plugins. */
  exec?: string;
}

/** Fixed, so that a run that passed once passes again. */
export const DEFAULT_SEED = 1;
