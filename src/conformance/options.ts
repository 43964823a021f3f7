import type { InstanceOptions } from "../container/instance-options";
import type { Host } from "./host/host";

/**
 * What selects and tunes a run. With `parent`, the providers on that container are checked before the plugins'; with
 * `toolpact`, those of that instance. Each other field but `host` is the `conform` flag of that name.
 */
export interface ConformanceOptions extends Pick<InstanceOptions, "parent" | "toolpact"> {
  /** Runs only these requirements or cases. A pattern may be whole parts of a case's id, and `*` is any text. */
  only?: readonly string[];
  /** The seed of the generated inputs. The default is 1. */
  seed?: number;
  /** Folders with more fixture files. */
  fixtures?: readonly string[];
  /** Healthy histories, as files or folders, which a repair with the format under test must leave unchanged. */
  samples?: readonly string[];
  /** A file of known failures. They fail nothing, but one that now passes fails the run. */
  baseline?: string;
  /** Runs only the cases of this version of the spec. The default is the latest. */
  spec?: string;
  /** The milliseconds that one call to a provider may take, or `Infinity`. The default is 2000. */
  timeout?: number;
  /** A shell command that speaks the JSON-lines protocol, or several. Their providers come after the plugins'. */
  exec?: string | readonly string[];
  /**
   * The path of a module that registers what the plugins inject. Its default export gets the tsyringe container that
   * will be their parent, and may return a promise.
   */
  setup?: string;
  /** The mapping's real host. Each translated call runs on it, and must do what Claude Code does. */
  host?: Host;
  /** A shell command that starts an MCP server on stdio, as the `host`. */
  mcp?: string;
  /** The milliseconds that the host may take to start, or to answer one call. The default is 30000. */
  hostTimeout?: number;
}

/** Fixed, so that a run that passed once passes again. */
export const DEFAULT_SEED = 1;
