// A lossless repair of Anthropic messages. It takes every result out, and puts each back after its call.
const blocksOf = ({ content }) => (typeof content === "string" ? [{ type: "text", text: content }] : content);
const textOf = (result) => blocksOf({ content: result.content ?? [] }).map((block) => block.text ?? "");
const wellFormed = (block) =>
  typeof block.content === "string" ? { ...block, content: block.content.toWellFormed() } : block;

function takeApart(messages) {
  const callOf = new Map();
  const used = new Set();
  return messages.map((message) => {
    const turn = { message, blocks: [], calls: [] };
    for (const block of blocksOf(message).map(wellFormed)) {
      if (block.type === "tool_use") {
        let id = block.id.replace(/[^\w-]/g, "_");
        while (used.has(id)) id += "_";
        used.add(id);
        const call = { id };
        callOf.set(block.id, call);
        turn.calls.push(call);
        turn.blocks.push({ ...block, id });
      } else if (block.type === "tool_result") {
        const call = callOf.get(block.tool_use_id);
        if (call && !call.result) call.result = { ...block, tool_use_id: call.id };
        else turn.blocks.push({ type: "text", text: `A stray result: ${textOf(block).join("\n")}` });
      } else if (block.text !== "") {
        turn.blocks.push(block);
      }
    }
    return turn;
  });
}

function placeholder({ id }) {
  return { type: "tool_result", tool_use_id: id, content: "The outcome is unknown.", is_error: true };
}

function mend(messages) {
  const mended = [];
  for (const { message, blocks, calls } of takeApart(messages)) {
    const isAsItWas = JSON.stringify(blocks) === JSON.stringify(blocksOf(message));
    if (blocks.length > 0) mended.push(isAsItWas ? message : { ...message, content: blocks });
    if (calls.length > 0) mended.push({ role: "user", content: calls.map((call) => call.result ?? placeholder(call)) });
  }
  return mended;
}

/** The blocks in order, whichever message holds them, and with each run of results sorted. */
function outline(messages) {
  const runs = [];
  for (const message of messages) {
    for (const block of blocksOf(message)) {
      const isResult = block.type === "tool_result";
      if (!isResult || !runs.at(-1)?.isResult) runs.push({ isResult, blocks: [] });
      runs.at(-1).blocks.push(JSON.stringify(block));
    }
  }
  return runs.map(({ blocks }) => blocks.sort()).join();
}

function repair(messages) {
  const mended = mend(messages);
  return outline(mended) === outline(messages) ? messages : mended;
}

module.exports = {
  apiVersion: 1,
  name: "sound-repair",
  plainFunctions: [{ kind: "repair", format: "anthropic", profiles: ["lossless"], repair }],
};
