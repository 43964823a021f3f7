import { checkCommand } from "cc-safety-net/api";

/** Its "allow" means only that it found nothing to block, which is no opinion in our terms. */
function decide({ tool_name, input: { command }, cwd = process.cwd() }) {
  if (tool_name !== "Bash" || typeof command !== "string" || command.trim() === "") return undefined;
  const result = checkCommand({ command, cwd });
  return result.kind === "deny" ? { behavior: "deny", message: result.reason } : undefined;
}

export default { apiVersion: 1, name: "cc-safety-net", controlPolicies: [{ decide }] };
