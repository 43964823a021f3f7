import { anthropic } from "./anthropic";
import { openaiChat } from "./openai-chat";

/** The message formats that a repair may declare. */
export const MESSAGE_APIS = { anthropic, "openai-chat": openaiChat };
