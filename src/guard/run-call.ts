import { isRecord, type JsonObject } from "../json/record";
import type { MappingContext, ToolCall, ToolMapping, ToolResult } from "../mapping/tool-mapping";
import { translated } from "../mapping/translation";
import { causeOf } from "../text/cause";

type Execute = (hostCall: ToolCall) => ToolResult | Promise<ToolResult>;

/**
 * Runs a call that may run. Whatever goes wrong becomes an error result.
 *
 * @param mapping - Translates the call for the host, and its result back. Absent where the call is in the host's names.
 */
export async function runCall(
  call: ToolCall,
  execute: Execute,
  mapping: ToolMapping | undefined,
  context: MappingContext,
): Promise<ToolResult & { notes?: string[] }> {
  try {
    const { calls, notes } = mapping?.toHost(call, context) ?? translated([call]);
    if (calls.length === 0) return { content: `The host can't run this call. ${notes.join(" ")}`, isError: true };
    const result = await runInOrder(calls, execute);
    const { content, isError } = result;
    const asClaudes = typeof content === "string" && mapping?.resultToClaude?.(call, { content, isError }, context);
    return { ...result, ...asClaudes, ...(notes.length > 0 && { notes }) };
  } catch (error) {
    return { content: `The call could not be translated: ${causeOf(error)}`, isError: true };
  }
}

/** A later call may rest on an earlier one, so the first failure ends the run. */
async function runInOrder([first, ...later]: readonly ToolCall[], execute: Execute): Promise<ToolResult> {
  let result = await attempt(first!, execute);
  for (const call of later) {
    if (result.isError) break;
    result = joined(result, await attempt(call, execute));
  }
  return result;
}

async function attempt(call: ToolCall, execute: Execute): Promise<ToolResult> {
  try {
    // The host gets a copy, because it may change its arguments in place.
    const result: unknown = await execute({ name: call.name, input: { ...call.input } });
    return isRecord(result) ? (result as JsonObject & ToolResult) : { content: String(result ?? "") };
  } catch (error) {
    return { content: causeOf(error), isError: true };
  }
}

/** Two results as one. Their texts are joined, and so are their lists, such as images. */
function joined(earlier: ToolResult, later: ToolResult): ToolResult {
  const whole: JsonObject & ToolResult = { ...earlier, ...later };
  whole.content = [earlier.content, later.content].filter(Boolean).join("\n");
  for (const [field, before] of Object.entries(earlier)) {
    const after = later[field as keyof ToolResult];
    if (Array.isArray(before) && Array.isArray(after)) whole[field] = [...before, ...after];
  }
  return whole;
}
