import type { HistoryFormat } from "../history/history-format";
import { aiSdk } from "./ai-sdk";
import { aiSdkUi } from "./ai-sdk-ui";
import { anthropic } from "./anthropic";
import { bedrock } from "./bedrock";
import { claudeCode } from "../agents/claude-code/format";
import { codex } from "../agents/codex/format";
import { gemini } from "./gemini/gemini";
import { openaiChat } from "./openai-chat";
import { openaiResponses } from "./openai-responses";
import { pi } from "../agents/pi/format";

/** The formats that every instance starts with. Plain text, which fits several, is read as the first that fits. */
export const BUILT_IN_FORMATS: readonly HistoryFormat[] = [
  anthropic,
  openaiChat,
  aiSdk,
  aiSdkUi,
  claudeCode,
  pi,
  gemini,
  bedrock,
  openaiResponses,
  codex,
];
