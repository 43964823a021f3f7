// The abstract history of history-builders.ts, as the messages of Bedrock's Converse API.

function block([kind, id, words]) {
  return {
    text: { text: id },
    thinking: { reasoningContent: { reasoningText: { text: id, signature: "c2ln" } } },
    unknown: { later: { note: id } },
    call: { toolUse: { toolUseId: id, name: "bash", input: { command: words } } },
    cut: { toolUse: { toolUseId: id, name: "bash", input: `{"${words}` } },
    result: { toolResult: { toolUseId: id, content: [{ json: { words } }] } },
    error: { toolResult: { toolUseId: id, content: [{ text: words }], status: "error" } },
    server: { toolUse: { toolUseId: `srv${id}`, name: "nova_grounding", input: { words }, type: "server_tool_use" } },
    served: { toolResult: { toolUseId: `srv${id}`, content: [{ text: words }], status: "success" } },
  }[kind];
}

export const buildBedrock = (messages) => messages.map(([role, ...blocks]) => ({ role, content: blocks.map(block) }));
