import { createToolpact, type Toolpact, type ToolpactOptions } from "./create-toolpact";
import { defaults } from "./defaults";

/** Says where a function gets its providers. With none of these, it uses the built-in ones. */
export interface InstanceOptions extends ToolpactOptions {
  /** An instance of your own, in place of `plugins` and `parent`. */
  toolpact?: Toolpact;
}

/** The instance that the options ask for. */
export function instanceOf({ toolpact, plugins, parent }: InstanceOptions): Toolpact {
  if (toolpact) return toolpact;
  return plugins || parent ? createToolpact({ plugins, parent }) : defaults();
}
