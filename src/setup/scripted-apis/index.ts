import type { AgentTrial } from "../../agents/agent-trial";
import { CHAT_COMPLETIONS } from "./chat-completions";
import { GEMINI } from "./gemini";
import { MESSAGES } from "./messages";
import type { ModelApi } from "./model-api";
import { RESPONSES } from "./responses";

export { messageReply } from "./messages";
export { eventText, send, serveScript } from "./serve";

/** The APIs that can be scripted. */
export const MODEL_APIS: Record<AgentTrial["api"], ModelApi> = {
  messages: MESSAGES,
  responses: RESPONSES,
  "chat-completions": CHAT_COMPLETIONS,
  gemini: GEMINI,
};
