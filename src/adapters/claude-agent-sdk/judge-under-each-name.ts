import { MCP_PREFIX, MCP_SEPARATOR } from "../../conversation/mcp-name";
import type { ToolCall } from "../../mapping/tool-mapping";
import type { Decision } from "../../policy/control-policy";
import { strictest } from "../../policy/strictest";
import type { CallGuard } from "../sdk/call-guard";

/**
 * Judges a call, through the mapping only if that lists the tool, since the others have Claude's names already.
 *
 * An app's `shell` is `mcp__app__shell` here, and a mapping may list either name. Any server may have a tool of the
 * short name, so under that name a call can be stopped or rewritten, but a plain allow doesn't count.
 */
export function judgeUnderEachName(call: ToolCall, guard: CallGuard, cwd: string | undefined): Decision | undefined {
  const host = guard.mapping?.host;
  const listed = guard.mapping?.tools.flatMap((tool) => [tool.host, ...(tool.aliases ?? [])]) ?? [];
  if (listed.includes(call.name)) return guard.judge(call, { host, cwd });

  const underShortName = listed
    .filter((name) => call.name.startsWith(MCP_PREFIX) && call.name.endsWith(MCP_SEPARATOR + name))
    .map((name) => guard.judge({ ...call, name }, { host, cwd }))
    .filter((decision) => decision?.behavior !== "allow" || decision.updatedInput);
  return strictest([...underShortName, guard.judge(call, { cwd })]);
}
