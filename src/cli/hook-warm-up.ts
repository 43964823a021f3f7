import { composeToolpact } from "../container/create-toolpact";
import type { JsonObject } from "../json/record";
import { loadPolicy } from "../sources/load-policy";
import { answerTo } from "../sources/hook-verdict";

/** One command for each of no opinion, an ask and a deny, with the syntax that agents write most. */
const COMMANDS = [
  `cd src && git log --oneline -5 2>&1 | grep "fix" | head -n 3 > out.txt; npm run build`,
  "cat 'a b' && rm -r dist",
  "git push --force origin main",
];

const CLAUDE_CODE = { hook_event_name: "PreToolUse", tool_name: "Bash" };

const EVENTS: JsonObject[] = [
  ...COMMANDS.map((command) => ({ ...CLAUDE_CODE, tool_input: { command } })),
  { ...CLAUDE_CODE, tool_name: "Read", tool_input: { file_path: ".env" } },
  { ...CLAUDE_CODE, tool_name: "Write", tool_input: { file_path: "a.ts", content: "" } },
  // This call goes through a mapping, as those of most agents do.
  { hook_event_name: "BeforeTool", tool_name: "run_shell_command", tool_input: { command: "ls" } },
];

/**
 * Judges everyday calls, and drops the answers. V8 compiles a function when it first runs, so without this the kept code
 * would hold only what one call happened to need, and every other call would compile the rest again.
 */
export async function warmUp(): Promise<void> {
  const toolpact = composeToolpact({ plugins: [await loadPolicy("guardrails")] });
  for (const event of EVENTS) answerTo(event, toolpact);
}
