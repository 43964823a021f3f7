import type { HostMessage, TurnRequest } from "../../bridge/index";
import { own } from "../../json/record";
import type { PiContext, PiModel, PiStreamOptions } from "./pi-api";

/** The turn that pi asks for, once its other extensions have seen it and made their changes. */
export async function turnRequestOf(
  model: PiModel,
  context: PiContext,
  options: PiStreamOptions,
): Promise<TurnRequest> {
  const proposed = { ...conversationOf(model, context), model: model.id, thinking: options.reasoning ?? "off" };
  const payload = (await options.onPayload?.(proposed, model)) ?? proposed;
  if (!Array.isArray(own(payload, "messages")))
    throw new Error("An extension replaced the request with one that has no list of `messages`.");
  return { ...(payload as TurnRequest), signal: options.signal };
}

/** pi's context, of either version, in the bridge's terms. */
function conversationOf(model: PiModel, context: PiContext): TurnRequest {
  const instructions = [context.systemPrompt];
  const sections = new Map<string, string | null>();
  const tools = new Map(context.tools?.map((tool) => [tool.name, tool]));
  const messages: HostMessage[] = [];
  for (const message of context.messages) {
    if (message.role === "system") {
      instructions.push(
        typeof message.content === "string" ? message.content : message.content.map(({ text }) => text).join("\n"),
      );
      for (const [name, text] of Object.entries(message.sections ?? {})) sections.set(name, text);
      for (const { name } of message.toolsRemoved ?? []) tools.delete(name);
      for (const tool of message.toolsAdded ?? []) tools.set(tool.name, tool);
    } else if (message.role === "assistant" && message.provider !== model.provider) {
      // Claude rejects thinking that another provider has signed.
      messages.push({
        ...message,
        content: message.content.map((block) =>
          block.type === "thinking" ? { type: "thinking", thinking: block.thinking } : block,
        ),
      });
    } else {
      messages.push(message);
    }
  }
  const systemPrompt = [...instructions, ...sections.values()].filter(Boolean).join("\n\n");
  return { systemPrompt, messages, tools: [...tools.values()] };
}
