import { createGuard, createToolpact, InputError, type Guard, type GuardOptions, type Toolpact } from "../index";

/** What `withToolpact` takes beside an SDK's options: those of a guard, but for what the SDK itself settles. */
export interface SdkSetup extends Omit<GuardOptions, "speaks" | "approve"> {
  /** The mapping that the app's tool names belong to. Without it, calls are judged under their own names. */
  host?: string;
  /** The folder that the tools work in. The default is the SDK's own `cwd` option, or else the process's. */
  cwd?: string;
}

/** The instance and the guard of an SDK's run. A setup that is wrong throws here, before the SDK has started. */
export function setUp(setup: SdkSetup, speaks: GuardOptions["speaks"]): { toolpact: Toolpact; guard: Guard } {
  if ("approve" in setup)
    throw new InputError("withToolpact", "an ask goes to the SDK's own approvals, not to `approve`.");
  const { plugins, parent, ...others } = setup;
  const toolpact = setup.toolpact ?? createToolpact({ plugins, parent });
  return { toolpact, guard: createGuard({ ...(setup.toolpact ? setup : others), toolpact, speaks }) };
}

/**
 * Any options of an SDK. Lists are named so that one written in place is not taken for a readonly one, which the SDK
 * would refuse.
 */
export type SdkOptions = object | { [option: string]: SdkOptions | SdkOptions[] };
