import { BRIDGE_FUNCTIONS } from "../../bridge/plain-functions";
import type { PlainFunctions } from "../../container/plain-functions";
import type { Plugin } from "../../container/plugin";
import { buildToolContext } from "../../conversation/build-tool-context";
import { getToolUseId } from "../../conversation/get-tool-use-id";
import { removeOrphanToolUses } from "../../conversation/remove-orphan-tool-uses";
import { splitMessageBlocks } from "../../conversation/split-message-blocks";
import { repairHistory } from "../../repair/check-history";

/** The SDK's own plain functions, given to the suite as anyone's are. */
export const SDK_FUNCTIONS: Plugin = {
  apiVersion: 1,
  name: "toolpact",
  plainFunctions: [
    { kind: "conversation", splitMessageBlocks, getToolUseId, buildToolContext, removeOrphanToolUses },
    ...BRIDGE_FUNCTIONS,
    repairOf("anthropic", "anthropic"),
    repairOf("openai-chat", "openai"),
  ],
};

/** The cases ask what the format's owner accepts, so that provider is the target. */
function repairOf(format: PlainFunctions["format"], target: string): PlainFunctions {
  return {
    kind: "repair",
    name: `repair-${format}`,
    format,
    profiles: ["lossless"],
    repair: (messages: unknown[]) => repairHistory(messages, { format, target }).messages,
  };
}
