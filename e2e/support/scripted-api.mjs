import { once } from "node:events";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";

export const text = (words) => ({ type: "text", text: words });
export const use = (id, name, input) => ({ type: "tool_use", id, name, input });
export const blocksOf = ({ content }) => (typeof content === "string" ? [text(content)] : content);
export const textOf = (result) =>
  blocksOf({ content: result.content ?? "" })
    .map((block) => block.text ?? "")
    .join("\n");

/** The results in a request, by call id. */
export const resultsIn = ({ messages }) =>
  Object.fromEntries(
    messages
      .flatMap(blocksOf)
      .filter((block) => block.type === "tool_result")
      .map((block) => [block.tool_use_id, block]),
  );

/** The documented rules on pairs, as the Messages API applies them after it has merged messages of one role. */
export function pairingFault(messages) {
  const turns = [];
  for (const message of messages.filter(({ role }) => role !== "system")) {
    if (turns.at(-1)?.role === message.role) turns.at(-1).blocks.push(...blocksOf(message));
    else turns.push({ role: message.role, blocks: [...blocksOf(message)] });
  }
  const seen = new Set();
  let open = [];
  for (const { blocks } of turns) {
    const results = blocks.filter((block) => block.type === "tool_result").map((block) => block.tool_use_id);
    if (results.toSorted().join() !== open.toSorted().join())
      return `calls [${open}] were answered by results [${results}]`;
    if (blocks.slice(0, results.length).some((block) => block.type !== "tool_result")) return "results must come first";
    if (blocks.some((block) => block.type === "text" && block.text.trim() === "")) return "a text block is empty";
    open = blocks.filter((block) => block.type === "tool_use").map((block) => block.id);
    for (const id of open)
      if (seen.size === seen.add(id).size || !/^[\w-]+$/.test(id)) return `the id ${id} is repeated or illegal`;
  }
  return open.length > 0 ? `calls [${open}] have no results` : undefined;
}

const ERROR_TYPES = {
  401: "authentication_error",
  413: "request_too_large",
  429: "rate_limit_error",
  529: "overloaded_error",
};

/**
 * A model API on loopback. Each item of the script answers one request: a list of blocks,
 * `{status, message, headers}`, or `{blocks, stop, stopDetails, pauseMs, cut, headers}`. `cut` is `inside` the last
 * block, `after` it, or `overloaded` for an error event. After the script's end, the answer is "done". A badly paired
 * request gets a 400.
 */
export async function scriptedApi(script = []) {
  const api = { requests: [], rejected: [] };
  const server = createServer(async (request, response) => {
    const body = JSON.parse(Buffer.concat(await request.toArray()).toString() || "{}");
    const json = (status, value) =>
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(value));
    const refuse = (status, message) =>
      json(status, {
        type: "error",
        error: { type: ERROR_TYPES[status] ?? "invalid_request_error", message },
      });
    if (request.url.includes("count_tokens"))
      return json(200, { input_tokens: Math.ceil(JSON.stringify(body).length / 4) });
    if (!request.url.includes("/messages")) return refuse(404, "not scripted");
    const fault = pairingFault(body.messages);
    if (fault) {
      api.rejected.push(fault);
      return refuse(400, fault);
    }
    api.requests.push(body);
    const step = script[api.requests.length - 1] ?? [text("done")];
    for (const [name, value] of Object.entries(step.headers ?? {})) response.setHeader(name, value);
    if (step.status) return refuse(step.status, step.message);
    const { blocks, stop, stopDetails, pauseMs, cut } = Array.isArray(step) ? { blocks: step } : step;
    const stop_reason = stop ?? (blocks.some((block) => block.type === "tool_use") ? "tool_use" : "end_turn");
    const message = {
      id: `msg_${process.hrtime.bigint()}`,
      type: "message",
      role: "assistant",
      model: body.model,
      content: [],
      usage: { input_tokens: 100, cache_read_input_tokens: 7, output_tokens: 1 },
    };
    if (!body.stream) return json(200, { ...message, content: blocks, stop_reason });
    response.writeHead(200, { "content-type": "text/event-stream" });
    const send = (type, fields) => response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`);
    send("message_start", { message });
    for (const [index, block] of blocks.entries()) {
      const [start, ...deltas] = pieces(block);
      send("content_block_start", { index, content_block: start });
      for (const delta of deltas) send("content_block_delta", { index, delta });
      if (pauseMs) await sleep(pauseMs, null, { ref: false });
      if (cut === "inside" && index === blocks.length - 1) break;
      send("content_block_stop", { index });
    }
    if (cut === "overloaded") {
      send("error", { error: { type: ERROR_TYPES[529], message: "Overloaded" } });
      return response.end();
    }
    if (cut) return sleep(300).then(() => response.destroy());
    send("message_delta", { delta: { stop_reason, stop_details: stopDetails }, usage: { output_tokens: 20 } });
    send("message_stop");
    response.end();
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return Object.assign(api, {
    url: `http://127.0.0.1:${server.address().port}`,
    close: () => server.close().closeAllConnections(),
  });
}

function pieces(block) {
  const halves = (whole) => [whole.slice(0, whole.length >> 1), whole.slice(whole.length >> 1)];
  if (block.type === "text")
    return [text(""), ...halves(block.text).map((half) => ({ type: "text_delta", text: half }))];
  if (block.type === "thinking") {
    return [
      { type: "thinking", thinking: "", signature: "" },
      { type: "thinking_delta", thinking: block.thinking },
      { type: "signature_delta", signature: block.signature },
    ];
  }
  if (block.type !== "tool_use") return [block];
  const json = typeof block.input === "string" ? block.input : JSON.stringify(block.input);
  return [{ ...block, input: {} }, ...halves(json).map((half) => ({ type: "input_json_delta", partial_json: half }))];
}
