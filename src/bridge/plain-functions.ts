import { defaults } from "../container/defaults";
import type { PlainFunctions } from "../container/plain-functions";
import type { MappingContext } from "../mapping/tool-mapping";
import type { Decision } from "../policy/control-policy";
import { handleControlRequest } from "./control-protocol";
import { createEventBridge } from "./event-bridge";
import type { HostMessage } from "./host-message";
import { replayHistory } from "./replay";

/** The bridge's functions, as the suite takes them. Its fixtures have pi as the host. */
export const BRIDGE_FUNCTIONS: PlainFunctions[] = [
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
];

/** Text that no newline ends is no line. */
function parsedLines(written: string[]): unknown[] {
  return written
    .join("")
    .split("\n")
    .slice(0, -1)
    .map((line) => JSON.parse(line) as unknown);
}
