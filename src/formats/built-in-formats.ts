import type { HistoryFormat } from "../history/history-format";
import { aiSdk } from "./ai-sdk";
import { aiSdkUi } from "./ai-sdk-ui";
import { anthropic } from "./anthropic";
import { atif } from "./atif/atif";
import { bedrock } from "./bedrock";
import { gemini } from "./gemini/gemini";
import { openaiChat } from "./openai-chat";
import { openaiResponses } from "./openai-responses";

/** The formats of APIs and SDKs. Plain text, which fits several, is read as the first that fits. */
export const BUILT_IN_FORMATS: readonly HistoryFormat[] = [
  anthropic,
  openaiChat,
  aiSdk,
  aiSdkUi,
  gemini,
  bedrock,
  openaiResponses,
  atif,
];
