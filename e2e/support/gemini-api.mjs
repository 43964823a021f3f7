import { MODEL_APIS } from "../../dist/setup/scripted-apis/index.js";
import { serveTurns } from "./turns.mjs";

/** A part in which the model calls a tool. */
export const geminiCall = (name, args) => MODEL_APIS.gemini.call(undefined, { name, input: args });

/** Google's Gemini API on loopback. */
export const geminiApi = (script = []) => serveTurns("gemini", script);
