import { MODEL_APIS, serveScript } from "../../dist/setup/scripted-apis/index.js";

/**
 * One of the product's scripted APIs. Each turn of the script is the list of items that answers one request; after the
 * last, the model says "done". `requests` gathers the bodies, and `times` when each came, in milliseconds.
 */
export async function serveTurns(name, script, path = "") {
  const api = MODEL_APIS[name];
  const requests = [];
  const times = [];
  const { url, close } = await serveScript(api, (request) => {
    requests.push(request);
    times.push(performance.now());
    return script[requests.length - 1] ?? [api.text("done")];
  });
  return { url: url + path, requests, times, close };
}
