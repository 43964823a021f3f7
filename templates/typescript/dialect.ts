import "reflect-metadata";
import type { Decision, EventDialect, HookEvent, HookReply, JsonObject, Plugin } from "toolpact";
import { injectable } from "tsyringe";

const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Conformance starts from these, so give a call and its result. */
const example = (description: string, line: JsonObject, name: string) => ({
  description,
  op: "toEvents",
  input: { line },
  schema: { type: "array", contains: { properties: { hook_event_name: { const: name } } } },
});

/** Reads the events of my agent, and writes the replies of its hook. */
@injectable()
class MyDialect implements EventDialect {
  readonly name = "my-dialect";

  readonly examples = [
    example("a call", { step: "before_tool", id: "1", tool: "Bash", args: { command: "ls" } }, "PreToolUse"),
    example("its result", { step: "after_tool", id: "1", tool: "Bash", output: "a.txt" }, "PostToolUse"),
    example("a failure", { step: "after_tool", id: "1", tool: "Bash", error: "exit 1" }, "PostToolUseFailure"),
  ];

  // Go by what a line has, and that no other host's has.
  recognises(line: JsonObject): boolean {
    return line.step === "before_tool" || line.step === "after_tool";
  }

  toEvents(line: JsonObject): HookEvent[] {
    if (!this.recognises(line) || typeof line.id !== "string" || typeof line.tool !== "string") return [];
    const call = { tool_use_id: line.id, tool_name: line.tool };
    if (line.step === "before_tool")
      return [{ hook_event_name: "PreToolUse", ...call, tool_input: isObject(line.args) ? line.args : {} }];
    if (typeof line.error === "string") return [{ hook_event_name: "PostToolUseFailure", ...call, error: line.error }];
    return [{ hook_event_name: "PostToolUse", ...call, tool_response: line.output ?? null }];
  }

  reply(decision: Decision | undefined): HookReply {
    if (!decision) return {};
    return {
      stdout: JSON.stringify({ verdict: decision.behavior, reason: decision.message, args: decision.updatedInput }),
    };
  }
}

export default { apiVersion: 1, name: "my-dialect", eventDialects: [MyDialect] } satisfies Plugin;
