import type { HostMessage } from "../../bridge/host-message";
import type { TurnRequest } from "../../bridge/options";
import type { PiContext, PiModel, PiStreamOptions } from "./pi-api";

/** pi's context, of either version, as a turn for the bridge. */
export function turnRequestOf(
  model: PiModel,
  context: PiContext,
  { signal, reasoning = "off" }: PiStreamOptions,
): TurnRequest {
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
  return { systemPrompt, messages, tools: [...tools.values()], signal, model: model.id, thinking: reasoning };
}
