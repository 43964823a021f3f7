import { randomUUID } from "node:crypto";
import type { JsonObject } from "../../json/record";
import { namesOf, objectsIn, type ModelApi } from "./model-api";

/** OpenAI's Responses API. */
export const RESPONSES: ModelApi = {
  turnPath: /\/responses$/,
  // An input item may offer tools too.
  toolsIn: (request) => [request, ...objectsIn(request, "input")].flatMap(toolsOf),
  resultsIn: (request) =>
    objectsIn(request, "input")
      .filter(({ type }) => type === "function_call_output" || type === "custom_tool_call_output")
      .map((item) => JSON.stringify(item)),
  text: (text) => ({ type: "message", role: "assistant", content: [{ type: "output_text", text }] }),
  call: (id, { name, input }) =>
    typeof input === "string"
      ? { type: "custom_tool_call", call_id: id, name, input }
      : { type: "function_call", call_id: id, name, arguments: JSON.stringify(input) },
  reply(items) {
    const usage = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };
    const events = [
      ...items.map((item) => ({ type: "response.output_item.done", item })),
      { type: "response.completed", response: { id: `response_${randomUUID()}`, usage } },
    ];
    return { events: events.map((data) => ({ data })) };
  },
};

function toolsOf(holder: JsonObject): string[] {
  return objectsIn(holder, "tools").flatMap((tool) => {
    if (tool.type !== "namespace") return namesOf([tool]);
    // Tools of an MCP server are judged under the server's name.
    const prefix = String(tool.name).startsWith("mcp__") ? `${String(tool.name).replace(/__$/, "")}__` : "";
    return toolsOf(tool).map((name) => prefix + name);
  });
}
