import { MODEL_APIS } from "../../dist/setup/scripted-apis/index.js";
import { serveTurns } from "./turns.mjs";

/** A call by the model. */
export const chatCall = (id, name, input) => MODEL_APIS["chat-completions"].call(id, { name, input });

/** OpenAI's Chat Completions API on loopback. */
export const chatApi = (script = []) => serveTurns("chat-completions", script, "/v1");
