import { MODEL_APIS } from "../../dist/setup/scripted-apis/index.js";
import { serveTurns } from "./turns.mjs";

/** An item of text from the model. */
export const message = MODEL_APIS.responses.text;

/** A call to a tool that takes JSON. */
export const functionCall = (id, name, input) => MODEL_APIS.responses.call(id, { name, input });

/** A call to a tool that takes bare text. */
export const customCall = (id, name, text) => MODEL_APIS.responses.call(id, { name, input: text });

/** The output that a request holds for a call. */
export const outputOf = (request, id) =>
  request.input.find((item) => item.call_id === id && item.type.endsWith("_output"))?.output;

/** OpenAI's Responses API on loopback. */
export const responsesApi = (script = []) => serveTurns("responses", script, "/v1");
