export const AI_SDKS = { 6: await import("ai-6"), 7: await import("ai-7") };

export const toolCall = (toolCallId, toolName, input, more) => ({
  type: "tool-call",
  toolCallId,
  toolName,
  input: JSON.stringify(input),
  ...more,
});

/** A model for the AI SDK. Each item of the script is the parts of one answer. It keeps what it was sent in `prompts`. */
export function scriptedModel(script = []) {
  const prompts = [];
  function answer({ prompt }) {
    const content = script[prompts.length] ?? [];
    prompts.push(prompt);
    const finishReason = { unified: content.length > 0 ? "tool-calls" : "stop" };
    return { content, finishReason, usage: { inputTokens: {}, outputTokens: {} }, warnings: [] };
  }
  return {
    specificationVersion: "v3",
    provider: "scripted",
    modelId: "scripted",
    supportedUrls: {},
    prompts,
    doGenerate: async (request) => answer(request),
    async doStream(request) {
      const { content, ...end } = answer(request);
      return { stream: ReadableStream.from([...content, { type: "finish", ...end }]) };
    },
  };
}

/** Runs `generateText` or `streamText` to its end, and gives the messages that it added. */
export async function runText(sdk, method, options) {
  const result = await sdk[method](options);
  if (method === "streamText") for await (const part of result.fullStream) if (part.type === "error") throw part.error;
  return (await result.responseMessages) ?? (await result.response).messages;
}

/** The message with which a person answers the requests that are open in these messages, or undefined if none is. */
export function approvalOf(messages, approved) {
  const content = messages
    .flatMap((message) => message.content)
    .filter(({ type, isAutomatic }) => type === "tool-approval-request" && !isAutomatic)
    .map(({ approvalId }) => ({ type: "tool-approval-response", approvalId, approved }));
  return content.length > 0 ? { role: "tool", content } : undefined;
}
