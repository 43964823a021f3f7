import { Option } from "commander";
import { composeToolpact, type Toolpact } from "../container/create-toolpact";
import type { Plugin } from "../container/plugin";
import { loadPolicy } from "../sources/load-policy";
import { InputError } from "../text/input-error";
import { repeated } from "./options";

/** `--policy`. */
export function policyOption(): Option {
  return new Option("--policy <file>", "a policy pack, Claude Code settings, or guardrails (repeatable)").argParser(
    repeated,
  );
}

/** An instance with some plugins, and the policies of some files. */
export async function withPolicies(loaded: readonly Plugin[], files: readonly string[] = []): Promise<Toolpact> {
  const plugins = [...loaded];
  for (const file of files) plugins.push(await loadPolicy(file));
  return composeWithPolicy(plugins);
}

/** An instance with the user's policies. Without one, the default would deny every built-in tool, which nobody means here. */
export function composeWithPolicy(plugins: readonly Plugin[]): Toolpact {
  if (!plugins.some(({ controlPolicies }) => controlPolicies?.length))
    throw new InputError("--policy", "give a policy file");
  return composeToolpact({ plugins });
}
