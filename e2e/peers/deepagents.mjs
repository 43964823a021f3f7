import { AIMessage, HumanMessage, SystemMessage, ToolMessage } from "@langchain/core/messages";
import { createPatchToolCallsMiddleware } from "deepagents";
import { callsOf, repairPlugin, withoutEmptyCalls } from "./chat.mjs";

const middleware = createPatchToolCallsMiddleware();

/** The hook is async, but it calls its handler before it first waits. */
export function patch(messages) {
  let patched;
  middleware.wrapModelCall({ messages }, (request) => {
    patched = request.messages;
  });
  return patched;
}

function toLangChain(chat) {
  const fields = { content: chat.content ?? "", additional_kwargs: { chat } };
  if (chat.role === "tool") return new ToolMessage({ ...fields, tool_call_id: chat.tool_call_id });
  if (chat.role === "system") return new SystemMessage(fields);
  if (chat.role === "user") return new HumanMessage(fields);
  return new AIMessage({
    ...fields,
    tool_calls: callsOf(chat).map(({ id, name, input }) => ({ id, name, args: input })),
  });
}

/** The middleware keeps, drops or adds whole messages. What it adds is a result. */
function toChat({ additional_kwargs: { chat }, tool_call_id, content }) {
  return chat ? withoutEmptyCalls(chat) : { role: "tool", tool_call_id, content };
}

export default repairPlugin("deepagents", (messages) => patch(messages.map(toLangChain)).map(toChat));
