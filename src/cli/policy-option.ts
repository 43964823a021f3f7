import { Option } from "commander";
import { createToolpact, type Toolpact } from "../container/create-toolpact";
import { loadPolicy } from "../sources/load-policy";
import { InputError } from "../text/input-error";
import { loadPlugins, repeated } from "./options";

/** `--policy`. */
export function policyOption(): Option {
  return new Option("--policy <file>", "a policy pack, or a Claude Code settings file (repeatable)").argParser(
    repeated,
  );
}

/** An instance with the user's policies. Without one, the default would deny every built-in tool, which nobody means here. */
export async function toolpactWithPolicies({
  policy = [],
  plugin,
}: {
  policy?: string[];
  plugin?: string[];
}): Promise<Toolpact> {
  const plugins = await loadPlugins(plugin);
  for (const file of policy) plugins.push(await loadPolicy(file));
  if (!plugins.some(({ controlPolicies }) => controlPolicies?.length))
    throw new InputError("--policy", "give a policy file");
  return createToolpact({ plugins });
}
