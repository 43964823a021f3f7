import { realpathSync } from "node:fs";
import { dirname, isAbsolute, relative, sep } from "node:path";
import type { Plugin } from "../container/plugin";
import type { ControlPolicy, Decision, ToolRequest } from "../policy/control-policy";
import { strictest } from "../policy/strictest";
import { markedProject } from "./project-root";

/**
 * Ties the policy of a rule file to the project that the file is in, for the requests that name no project.
 * The disk is read here, once, so that deciding stays pure.
 *
 * @param name - What messages call the file.
 */
export function inItsProject(plugin: Plugin, file: string, name: string): Plugin {
  if (!plugin.controlPolicies) return plugin;
  const controlPolicies = (plugin.controlPolicies as ControlPolicy[]).map((policy) => tied(policy, file, name));
  return { ...plugin, controlPolicies };
}

function tied(policy: ControlPolicy, file: string, name: string): ControlPolicy {
  // A host may give its folder with the links resolved, and the file may have been named through one.
  const folders = [...new Set([dirname(file), realpathSync(dirname(file))])];
  const projects = folders.flatMap((folder) => markedProject(folder) ?? []);

  function rooted(request: ToolRequest): ToolRequest {
    const project = projects.find((folder) => canStartAt(folder, request));
    return project === undefined ? request : { ...request, project };
  }

  /** The file's own folder may be no project, so it can stop a call but never allow one. */
  function stopFromOwnFolder(request: ToolRequest): Decision | undefined {
    const project = folders.find((folder) => canStartAt(folder, request));
    if (project === undefined || project === (rooted(request).project ?? request.cwd)) return undefined;
    const decision = policy.decide({ ...request, project });
    if (!decision || decision.behavior === "allow") return undefined;
    // A pack's `otherwise` is no rule: from here it may hold only because an allow starts elsewhere.
    return policy.ruleIds?.includes(decision.rule!) ? decision : undefined;
  }

  function cautions(): string[] {
    const cwd = markedProject(dirname(file)) ?? dirname(file);
    const edits = [
      { tool_name: "Edit", input: { file_path: file, old_string: "a", new_string: "b" } },
      { tool_name: "Write", input: { file_path: file, content: "" } },
    ];
    const allow = edits.map((edit) => policy.decide({ ...edit, cwd })).find((one) => one?.behavior === "allow");
    if (!allow) return [];
    return [
      `${name}: the rule "${allow.rule}" allows edits to the policy's own file, so an agent can change its rules. ` +
        "Add a deny or an ask for that path.",
    ];
  }

  // Inherited, not copied, since a policy works out its warnings and examples only when they are asked for.
  return Object.create(policy, {
    decide: {
      value: (request: ToolRequest) => strictest([policy.decide(rooted(request)), stopFromOwnFolder(request)]),
    },
    matchingRules: { value: (request: ToolRequest) => policy.matchingRules?.(rooted(request)) ?? [] },
    explain: {
      value: (request: ToolRequest) => (stopFromOwnFolder(request) ? [] : (policy.explain?.(rooted(request)) ?? [])),
    },
    cautions: { get: cautions },
  }) as ControlPolicy;
}

/** Whether a request leaves its project open, and is made inside this folder. */
function canStartAt(folder: string, request: ToolRequest): boolean {
  if (request?.project || typeof request?.cwd !== "string" || !isAbsolute(request.cwd)) return false;
  const way = relative(folder, request.cwd);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}
