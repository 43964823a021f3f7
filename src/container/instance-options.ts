import type { ControlPolicy } from "../policy/control-policy";
import { InputError } from "../text/input-error";
import { createToolpact, type Toolpact, type ToolpactOptions } from "./create-toolpact";
import { registrationsOf } from "./registry";
import { CONTROL_POLICY } from "./tokens";

/** Says where a function gets its providers. With none of these, it uses what `createToolpact()` gives. */
export interface InstanceOptions extends ToolpactOptions {
  /** An instance of your own, in place of `plugins` and `parent`. */
  toolpact?: Toolpact;
}

/** The instance that the options ask for. */
export function instanceOf({ toolpact, plugins, parent }: InstanceOptions): Toolpact {
  if (!toolpact) return createToolpact({ plugins, parent });
  if (plugins?.length || parent)
    throw new InputError("toolpact", "an instance is already composed: give `plugins` and `parent` to createToolpact.");
  return toolpact;
}

/** Whether an instance has a policy other than the default. */
export function hasOwnPolicy({ container }: Toolpact): boolean {
  const defaults = registrationsOf(container, "policy").filter(({ isDefault }) => isDefault);
  return container.resolveAll<ControlPolicy>(CONTROL_POLICY).length > defaults.length;
}
