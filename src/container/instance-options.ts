import { InputError } from "../text/input-error";
import { composeToolpact, type Toolpact, type ToolpactOptions } from "./create-toolpact";

/** Says where a function gets its providers. With none of these, it uses what `createToolpact()` gives. */
export interface InstanceOptions extends ToolpactOptions {
  /** An instance of your own, in place of `plugins` and `parent`. */
  toolpact?: Toolpact;
}

/** The instance that the options ask for. */
export function instanceOf({ toolpact, plugins, parent }: InstanceOptions): Toolpact {
  if (!toolpact) return composeToolpact({ plugins, parent });
  if (plugins?.length || parent)
    throw new InputError("toolpact", "an instance is already composed: give `plugins` and `parent` to createToolpact.");
  return toolpact;
}
