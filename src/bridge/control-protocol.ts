import { builtInPack } from "../container/built-ins";
import { defaults } from "../container/defaults";
import { isRecord, nonEmpty, own, type JsonObject } from "../json/record";
import { shown } from "../json/schema";
import { askPolicy } from "../policy/combine-policies";
import type { ControlPolicy } from "../policy/control-policy";
import type { PolicyPack } from "../policy/policy-pack";
import { withoutAsking } from "../policy/without-asking";

/** What the `host-executes` policy says when it denies a tool. */
export const TOOL_EXECUTION_DENIED_MESSAGE: string = (builtInPack("host-executes") as PolicyPack).otherwise!.message!;

/** The CLI's stdin, or anything else that takes lines. */
export interface LineSink {
  /** Takes one line, with its newline. */
  write(line: string): unknown;
}

/**
 * Answers one of the CLI's `control_request` messages with one line. No opinion and `ask` deny, since nobody can be
 * asked here. A request of another kind gets an error response, and one with no id gets nothing. It never throws.
 *
 * @param policy - The default is `host-executes`.
 * @returns Whether the tool was allowed.
 */
export function handleControlRequest(
  message: unknown,
  stdin: LineSink,
  policy: ControlPolicy = defaults().policy,
): boolean {
  const id = own(message, "request_id");
  const type = own(message, "type") ?? "control_request";
  if (type !== "control_request" || (!nonEmpty(id) && typeof id !== "number")) return false;
  const request = own(message, "request");
  const subtype = own(request, "subtype");
  if (subtype !== "can_use_tool") {
    respond(stdin, id, { subtype: "error", error: `Unsupported control request: ${shown(nonEmpty(subtype))}` });
    return false;
  }
  const response = permissionFor(request as JsonObject, policy);
  return respond(stdin, id, { subtype: "success", response }) && response.behavior === "allow";
}

/** Writes a `control_response`, and says whether it could. The CLI hangs unless the id is inside `response` too. */
export function respond(stdin: LineSink, id: unknown, response: JsonObject): boolean {
  try {
    stdin.write(
      JSON.stringify({ type: "control_response", request_id: id, response: { ...response, request_id: id } }) + "\n",
    );
    return true;
  } catch {
    return false;
  }
}

function permissionFor({ tool_name, input = {} }: JsonObject, policy: ControlPolicy): JsonObject {
  const deny = (message: string) => ({ behavior: "deny", message });
  if (typeof tool_name !== "string" || !isRecord(input))
    return deny("The request has no tool name, or its input is not an object.");
  const decision = withoutAsking(askPolicy(["policy", policy], { tool_name, input }));
  // CLI 2.1.63 rejects an allow without `updatedInput`.
  if (decision?.behavior === "allow") return { behavior: "allow", updatedInput: decision.updatedInput ?? input };
  return deny(decision?.message ?? `No policy allows ${tool_name}.`);
}
