import type { InstanceOptions } from "../../container/instance-options";
import type { ToolPair } from "../../pairing/pairer";

/** What `withToolpact` takes beside an SDK's options. */
export interface SdkSetup extends InstanceOptions {
  /** The mapping that the app's tool names belong to. Without it, calls are judged under their own names. */
  host?: string;
  /** The folder that the tools work in. The default is the SDK's own `cwd` option, or else the process's. */
  cwd?: string;
  /** Gets each call when it is over. It is not waited for, and what it throws is only a warning. */
  onPair?: (pair: ToolPair) => unknown;
}

/**
 * Any options of an SDK. Lists are named so that one written in place is not taken for a readonly one, which the SDK
 * would refuse.
 */
export type SdkOptions = object | { [option: string]: SdkOptions | SdkOptions[] };
