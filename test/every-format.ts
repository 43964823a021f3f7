import { buildAtif, buildCopilotCli, buildGeminiCli, buildOpenCode } from "./agent-builders";
import { buildAiSdk } from "./ai-sdk-builder";
import { buildAiSdkUi } from "./ai-sdk-ui-builder";
import { buildBedrock } from "./bedrock-builder";
import { buildCodex } from "./codex-builder";
import { geminiBuilder } from "./gemini-builder";
import { BUILDERS } from "./history-builders";
import { buildResponses } from "./responses-builder";

/** The builder of each built-in format. */
export const FORMATS = {
  ...BUILDERS,
  "ai-sdk": buildAiSdk,
  "ai-sdk-ui": buildAiSdkUi,
  atif: buildAtif,
  bedrock: buildBedrock,
  codex: buildCodex,
  "copilot-cli": buildCopilotCli,
  gemini: geminiBuilder(),
  "gemini-cli": buildGeminiCli,
  "openai-responses": buildResponses,
  opencode: buildOpenCode,
};
