import { listOf } from "../json/record";
import type { PolicyRule } from "./policy-pack";
import { TOOLS } from "./vocabulary";

/**
 * The tools that a deny or an ask reaches besides those that it names. Whoever forbids a command to Bash, or a domain to
 * WebFetch, doesn't mean to leave it to another tool.
 */
export function kindredTools({ decision, tool, domain }: PolicyRule): string[] {
  if (decision === "allow") return [];
  const names = (wanted: string) => listOf(tool).some((name) => name.toLowerCase() === wanted);
  return Object.entries(TOOLS).flatMap(([name, { command, url }]) =>
    (command && names("bash")) || (url && domain && names("webfetch")) ? name : [],
  );
}
