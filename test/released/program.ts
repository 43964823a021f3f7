// A program as a user of 0.1.0 wrote it. It must go on compiling, and printing the same.
import * as toolpact from "toolpact";
import { createEventBridge, handleControlRequest, replayHistory } from "toolpact/bridge";
import { runConformance } from "toolpact/conformance";
import { mapClaudeToolNameToPi, translatePiArgsToClaude } from "toolpact/pi";

class NoWrites implements toolpact.ControlPolicy {
  decide({ tool_name }: toolpact.ToolRequest): toolpact.Decision | undefined {
    return tool_name === "Write" ? { behavior: "deny", message: "No writes.", rule: "no-writes" } : undefined;
  }
}

async function main(): Promise<object> {
  const mine = toolpact.definePlugin({ apiVersion: 1, name: "mine", controlPolicies: [NoWrites] });
  const instance = toolpact.createToolpact({ plugins: [await toolpact.loadPlugin("./pi.json"), mine] });
  const team = toolpact.createToolpact({ plugins: [await toolpact.loadPolicy("./policy.json")] });
  const pi = instance.mapping("pi");
  const events: toolpact.HookEvent[] = [
    { hook_event_name: "PreToolUse", tool_use_id: "a", tool_name: "Read" },
    { hook_event_name: "PostToolUse", tool_use_id: "a", duration_ms: 4 },
  ];
  const history = [
    { role: "user", content: "go" },
    { role: "assistant", content: [{ type: "tool_use", id: "a", name: "Read", input: {} }] },
    { role: "user", content: "well?" },
  ];
  const format: toolpact.FormatName = toolpact.checkHistory(history).format;
  const replies: unknown[] = [];
  const request = { subtype: "can_use_tool", tool_name: "mcp__a__b", input: {} };
  const stdin = { write: (line: string) => replies.push(JSON.parse(line)) };
  handleControlRequest({ type: "control_request", request_id: "r", request }, stdin);
  return {
    tokens: [toolpact.TOOL_MAPPING, toolpact.CONTROL_POLICY, toolpact.PAIRER, toolpact.REORDERER],
    resolved: instance.container.resolve<toolpact.Pairer>(toolpact.PAIRER).pair(events).length,
    translation: pi.toHost({ name: "Read", input: { file_path: "/a" } }),
    denied: toolpact.decideForHost(instance.policy, pi, { name: "write", input: { path: "/a", content: "" } }),
    asked: team.policy.decide({ tool_name: "Bash", input: { command: "git push" } }),
    pairs: toolpact.pairToolEvents(events),
    format,
    repair: toolpact.repairHistory(history, { format }).changes,
    error: await toolpact.loadPlugin("./absent.json").catch(toolpact.InputError.is),
    pi: [mapClaudeToolNameToPi("Glob"), translatePiArgsToClaude("read", { path: "/a" })],
    replies,
    done: createEventBridge(pi).push({ type: "stream_event", event: { type: "message_stop" } }),
    replayed: replayHistory([{ role: "user", content: "go" }], pi),
    conforms: (await runConformance("./pairer.json", { only: ["PAIR-1"], spec: "1.0" })).ok,
  };
}

void main().then((result) => console.log(JSON.stringify(result)));
