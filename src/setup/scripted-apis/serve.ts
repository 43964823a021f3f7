import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { isRecord, type JsonObject } from "../../json/record";
import type { ModelApi, Reply, StreamEvent } from "./model-api";

/** Gives the items of the model's turn, or undefined if it has written the response itself. */
export type Script = (
  request: JsonObject,
  response: ServerResponse,
) => readonly JsonObject[] | undefined | Promise<readonly JsonObject[] | undefined>;

/** A model's API that listens on loopback. */
export interface ScriptedApi {
  /** Its origin. It answers below any path. */
  url: string;
  close(): void;
}

/** Serves a script on a free port. It never reads a header, since one may hold the user's login. */
export async function serveScript(api: ModelApi, script: Script): Promise<ScriptedApi> {
  async function answer(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const path = incoming.url!.replace(/\?.*/s, "");
    const request = await json(incoming).catch(() => undefined);
    if (!isRecord(request)) return refuse(response);
    if (!api.turnPath.test(path)) {
      const other = api.answerOther?.(path, request);
      return other ? send(response, { json: other }) : refuse(response);
    }
    const items = await script(request, response);
    if (items) send(response, api.reply(items, request, path));
  }

  const server = createServer((incoming, response) => void answer(incoming, response).catch(() => response.destroy()));
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}

/** Writes a whole response. */
export function send(response: ServerResponse, reply: Reply, status = 200): void {
  if ("json" in reply)
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(reply.json));
  else response.writeHead(status, { "content-type": "text/event-stream" }).end(reply.events.map(eventText).join(""));
}

/** An event as it goes over the wire. */
export function eventText({ name, data }: StreamEvent): string {
  return `${name ? `event: ${name}\n` : ""}data: ${typeof data === "string" ? data : JSON.stringify(data)}\n\n`;
}

function refuse(response: ServerResponse): void {
  send(response, { json: { type: "error", error: { type: "not_found_error", message: "not scripted" } } }, 404);
}
