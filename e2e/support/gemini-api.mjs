import { once } from "node:events";
import { createServer } from "node:http";

/** A part in which the model calls a tool. */
export const geminiCall = (name, args) => ({ functionCall: { name, args } });

/**
 * Google's Gemini API on loopback. Each turn of the script is the list of parts that answers one streamed request;
 * after the last, the model says "done". `requests` gathers the bodies.
 */
export async function geminiApi(script = []) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray());
    if (!request.url.includes(":streamGenerateContent")) return response.writeHead(404).end();
    const parts = script[requests.length] ?? [{ text: "done" }];
    requests.push(JSON.parse(body));
    const candidates = [{ content: { role: "model", parts }, finishReason: "STOP" }];
    const usageMetadata = { promptTokenCount: 1, candidatesTokenCount: 1, totalTokenCount: 2 };
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(`data: ${JSON.stringify({ candidates, usageMetadata })}\n\n`);
  });
  server.listen(0, "127.0.0.1").unref();
  await once(server, "listening");
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}`, requests, close };
}
