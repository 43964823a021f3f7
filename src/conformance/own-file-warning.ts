import type { ControlPolicy } from "../policy/control-policy";

/** Warns of a policy whose rules allow edits to the file that they are in. */
export function ownFileWarnings(policy: ControlPolicy): string[] {
  // A policy that is code may throw or wait, so only the suite's own cases ask it.
  if (!policy.loadedFrom || !policy.ruleIds) return [];
  const { path, projects, folders } = policy.loadedFrom;
  const edits = [
    { tool_name: "Edit", input: { file_path: path, old_string: "a", new_string: "b" } },
    { tool_name: "Write", input: { file_path: path, content: "" } },
  ];
  const decisions = edits.map((edit) => policy.decide({ ...edit, cwd: projects[0] ?? folders[0] }));
  const allow = decisions.find((decision) => decision?.behavior === "allow");
  if (!allow) return [];
  return [
    `${path}: the rule "${allow.rule}" allows edits to the policy's own file, so an agent can change its rules. ` +
      "Add a deny or an ask for that path.",
  ];
}
