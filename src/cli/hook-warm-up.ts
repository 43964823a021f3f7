import { AGENTS } from "../agents";
import { composeToolpact } from "../container/create-toolpact";
import type { JsonObject } from "../json/record";
import { namedBy, projectsAround } from "../setup/guarded-projects";
import { createGuard } from "../sources/guard-on-disk";
import { loadPolicy } from "../sources/load-policy";
import { answerTo, requestOf } from "../sources/hook-verdict";

/** One command for each of no opinion, an ask and a deny, with the syntax that agents write most. */
const COMMANDS = [
  `cd src && git log --oneline -5 2>&1 | grep "fix" | head -n 3 > out.txt; npm run build`,
  "cat 'a b' && rm -r build",
  "git push --force origin main",
];

const SHELL_CALL = { hook_event_name: "PreToolUse", tool_name: "Bash" };

const EVENTS: JsonObject[] = [
  ...COMMANDS.map((command) => ({ ...SHELL_CALL, tool_input: { command } })),
  { ...SHELL_CALL, tool_name: "Read", tool_input: { file_path: ".env" } },
  { ...SHELL_CALL, tool_name: "Write", tool_input: { file_path: "a.ts", content: "" } },
];

/**
 * Judges everyday calls, and drops the answers. V8 compiles a function when it first runs, so without this the kept code
 * would hold only what one call happened to need, and every other call would compile the rest again.
 */
export async function warmUp(): Promise<void> {
  const toolpact = composeToolpact({ plugins: [await loadPolicy("guardrails")] });
  for (const event of EVENTS) answerTo(event, toolpact);
  for (const { name: agent, toolMappings } of AGENTS.filter(({ hasHook }) => hasHook)) {
    // An installed hook names its agent, and looks for the projects around its session.
    requestOf(EVENTS[0]!, toolpact.dialects, agent);
    const project = { root: process.cwd(), agent, policies: [], plugins: [] };
    namedBy(projectsAround({ version: 1, projects: [project], touched: [] }, project.root, agent), "policies");
    if (toolMappings.length === 0) continue;
    // A shell call goes through the agent's mapping, under the agent's name for the tool or under Claude's.
    const shell = toolpact.mapping(agent).tools.find(({ claude }) => claude === "Bash");
    const calls = ["Bash", shell?.host ?? "Bash"].map((name) => ({ name, input: { command: "ls" } }));
    createGuard({ toolpact, host: agent }).decide(calls, false);
  }
}
