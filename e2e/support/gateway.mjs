import { once } from "node:events";
import { createServer, request } from "node:http";

/** A gateway on loopback in front of a scripted API. `logins` gets the key and the token of each request for a model. */
export async function gateway(api) {
  const logins = [];
  const server = createServer((incoming, response) => {
    const { method, headers, url } = incoming;
    if (url.includes("/messages")) logins.push({ key: headers["x-api-key"], token: headers.authorization });
    const forward = request(api.url + url, { method, headers }, (answer) => {
      answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    });
    incoming.pipe(forward.on("error", () => response.destroy()));
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return { logins, url: `http://127.0.0.1:${server.address().port}` };
}
