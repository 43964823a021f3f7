import { setTimeout as sleep } from "node:timers/promises";
import { eventText, messageReply, MODEL_APIS, send, serveScript } from "../../dist/setup/scripted-apis/index.js";

export const { text } = MODEL_APIS.messages;
export const use = (id, name, input) => MODEL_APIS.messages.call(id, { name, input });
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
 * The Messages API, with faults. Each item of the script answers one request: a list of blocks,
 * `{status, message, headers}`, or `{blocks, stop, stopDetails, pauseMs, cut, headers}`. `cut` is `inside` the last
 * block, `after` it, or `overloaded` for an error event. After the script's end, the answer is "done". A badly paired
 * request gets a 400.
 */
export async function scriptedApi(script = []) {
  const api = { requests: [], rejected: [] };
  const server = await serveScript(MODEL_APIS.messages, async (body, response) => {
    const refuse = (status, message) => send(response, { json: errorOf(status, message) }, status);
    const fault = pairingFault(body.messages);
    if (fault) {
      api.rejected.push(fault);
      return refuse(400, fault);
    }
    api.requests.push(body);
    const step = script[api.requests.length - 1] ?? [text("done")];
    if (Array.isArray(step)) return step;
    for (const [name, value] of Object.entries(step.headers ?? {})) response.setHeader(name, value);
    if (step.status) return refuse(step.status, step.message);
    const ending = { ...(step.stop && { stop_reason: step.stop }), stop_details: step.stopDetails };
    const reply = messageReply(step.blocks, body, ending);
    return reply.events ? streamWithFaults(response, reply.events, step) : send(response, reply);
  });
  return Object.assign(api, server);
}

function errorOf(status, message) {
  return { type: "error", error: { type: ERROR_TYPES[status] ?? "invalid_request_error", message } };
}

async function streamWithFaults(response, events, { blocks, pauseMs, cut }) {
  response.writeHead(200, { "content-type": "text/event-stream" });
  for (const event of events) {
    const endsBlock = event.name === "content_block_stop";
    if (endsBlock && pauseMs) await sleep(pauseMs, null, { ref: false });
    if (endsBlock && cut === "inside" && event.data.index === blocks.length - 1) break;
    if (cut && event.name === "message_delta") break;
    response.write(eventText(event));
  }
  if (cut === "overloaded") response.write(eventText({ name: "error", data: errorOf(529, "Overloaded") }));
  if (!cut || cut === "overloaded") return void response.end();
  await sleep(300);
  response.destroy();
}
