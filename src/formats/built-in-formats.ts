import type { HistoryFormat } from "../history/history-format";
import { anthropic } from "./anthropic";
import { claudeCode } from "./claude-code";
import { openaiChat } from "./openai-chat";
import { pi } from "./pi";

/** The formats that every instance starts with. Plain text, which fits several, is read as the first that fits. */
export const BUILT_IN_FORMATS: readonly HistoryFormat[] = [anthropic, openaiChat, claudeCode, pi];
