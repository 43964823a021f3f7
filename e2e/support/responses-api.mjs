import { once } from "node:events";
import { createServer } from "node:http";

/** An item of text from the model. */
export const message = (text) => ({ type: "message", role: "assistant", content: [{ type: "output_text", text }] });

/** A call to a tool that takes JSON. */
export const functionCall = (id, name, input) => ({
  type: "function_call",
  call_id: id,
  name,
  arguments: JSON.stringify(input),
});

/** A call to a tool that takes bare text. */
export const customCall = (id, name, text) => ({ type: "custom_tool_call", call_id: id, name, input: text });

/** The output that a request holds for a call. */
export const outputOf = (request, id) =>
  request.input.find((item) => item.call_id === id && item.type.endsWith("_output"))?.output;

/**
 * OpenAI's Responses API on loopback. Each turn of the script is the list of items that answers one request; after
 * the last, the model says "done". `requests` gathers the bodies, and `times` when each came, in milliseconds.
 */
export async function responsesApi(script = []) {
  const requests = [];
  const times = [];
  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray());
    if (request.url !== "/v1/responses") return response.writeHead(404).end();
    const items = script[requests.length] ?? [message("done")];
    requests.push(JSON.parse(body));
    times.push(performance.now());
    const usage = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };
    const events = [
      ...items.map((item) => ({ type: "response.output_item.done", item })),
      { type: "response.completed", response: { id: `response_${requests.length}`, usage } },
    ];
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(""));
  });
  server.listen(0, "127.0.0.1").unref();
  await once(server, "listening");
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}/v1`, requests, times, close };
}
