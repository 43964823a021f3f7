import { handleControlRequest } from "../../bridge/control-protocol";
import { createEventBridge } from "../../bridge/event-bridge";
import type { HostMessage } from "../../bridge/host-message";
import { replayHistory } from "../../bridge/replay";
import { defaults } from "../../container/defaults";
import type { PlainFunctions } from "../../container/plain-functions";
import type { Plugin } from "../../container/plugin";
import { buildToolContext } from "../../conversation/build-tool-context";
import { getToolUseId } from "../../conversation/get-tool-use-id";
import { removeOrphanToolUses } from "../../conversation/remove-orphan-tool-uses";
import { splitMessageBlocks } from "../../conversation/split-message-blocks";
import type { MappingContext } from "../../mapping/tool-mapping";
import type { Decision } from "../../policy/control-policy";
import { repairHistory } from "../../repair/check-history";

/** The SDK's own plain functions, given to the suite as anyone's are. */
export const SDK_FUNCTIONS: Plugin = {
  apiVersion: 1,
  name: "toolpact",
  plainFunctions: [
    { kind: "conversation", splitMessageBlocks, getToolUseId, buildToolContext, removeOrphanToolUses },
    {
      kind: "control",
      profiles: ["outer-request-id"],
      handleControlRequest(message: unknown, decision?: Decision | null) {
        const written: string[] = [];
        const policy = decision === undefined ? undefined : { decide: () => decision ?? undefined };
        const allowed = handleControlRequest(message, { write: (text) => written.push(text) }, policy);
        return { allowed, lines: parsedLines(written) };
      },
    },
    {
      kind: "stream",
      profiles: ["keeps-original"],
      bridgeEvents(lines: unknown[], context?: MappingContext) {
        const written: string[] = [];
        const bridge = createEventBridge(defaults().mapping("pi"), context, { write: (text) => written.push(text) });
        return {
          events: lines.flatMap((line) => bridge.push(typeof line === "string" ? line : JSON.stringify(line))),
          lines: parsedLines(written),
        };
      },
    },
    {
      kind: "replay",
      profiles: ["keeps-original"],
      replayHistory: (messages: HostMessage[], context?: MappingContext) =>
        replayHistory(messages, defaults().mapping("pi"), context),
    },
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

/** Text that no newline ends is no line. */
function parsedLines(written: string[]): unknown[] {
  return written
    .join("")
    .split("\n")
    .slice(0, -1)
    .map((line) => JSON.parse(line) as unknown);
}
