import { handleControlRequest } from "../../bridge/control-protocol";
import { createEventBridge } from "../../bridge/event-bridge";
import type { HostMessage } from "../../bridge/host-message";
import { replayHistory } from "../../bridge/replay";
import { defaults } from "../../container/defaults";
import type { Contracts } from "../../container/plugin";
import { buildToolContext } from "../../conversation/build-tool-context";
import type { Entry } from "../../conversation/entry";
import { getToolUseId } from "../../conversation/get-tool-use-id";
import { removeOrphanToolUses } from "../../conversation/remove-orphan-tool-uses";
import { splitMessageBlocks } from "../../conversation/split-message-blocks";
import type { EntryWriting } from "../../history/entry-reading";
import type { JsonObject } from "../../json/record";
import type { MappingContext, ToolCall, ToolResult } from "../../mapping/tool-mapping";
import type { HookEvent } from "../../pairing/pairer";
import type { Decision, ToolRequest } from "../../policy/control-policy";
import type { SubjectKind } from "../spec";

/** The arguments of all operations, by name. conformance/operations.json says which each one has. */
export interface Arguments {
  call: ToolCall;
  result: ToolResult;
  context?: MappingContext;
  request: ToolRequest;
  events: HookEvent[];
  entries: Entry[];
  tail?: Entry[];
  entry: Entry & JsonObject & EntryWriting;
  target: string | null;
  line: JsonObject;
  message: unknown;
  decision?: Decision | null;
  lines: unknown[];
  messages: HostMessage[];
}

type Operations<K> = Record<
  string,
  (input: Arguments, provider: K extends keyof Contracts ? Contracts[K] : never) => unknown
>;

/** How each operation of the protocol calls a provider, or the SDK, and what of the answer it sends. */
export const OPERATIONS: { [K in SubjectKind]: Operations<K> } = {
  mapping: {
    toHost: ({ call, context }, mapping) => mapping.toHost(call, context),
    toClaude: ({ call, context }, mapping) => mapping.toClaude(call, context),
    resultToClaude: ({ call, result, context }, mapping) => mapping.resultToClaude!(call, result, context),
  },
  policy: {
    matchingRules: ({ request }, policy) => policy.matchingRules!(request),
    decide: ({ request }, policy) => orNull(policy.decide(request), "no opinion"),
  },
  pairer: {
    pair: ({ events }, pairer) => pairer.pair(events),
    track({ events }, pairer) {
      const tracker = pairer.track!();
      // Copied at once: a tracker may update its pairs in place.
      const pushes = events.map((event) => JSON.parse(JSON.stringify(tracker.push(event) ?? null)) as unknown);
      return { pushes, pairs: tracker.pairs() };
    },
  },
  reorderer: { reorder: ({ entries, tail }, reorderer) => reorderer.reorder(entries, tail) },
  dialect: {
    recognises: ({ line }, dialect) => dialect.recognises(line),
    toEvents: ({ line }, dialect) => dialect.toEvents(line),
    reply: ({ decision, line }, dialect) => dialect.reply!(decision ?? undefined, line),
  },
  format: {
    recognises: ({ entry }, format) => format.recognises(entry),
    read: ({ entry }, format) => orNull(format.read(entry), "no entry of this format"),
    write: ({ entry }, format) => format.write(entry),
    relink: ({ entry, target }, format) => format.relink!(entry, target),
  },
  conversation: {
    splitMessageBlocks: ({ entries }) => splitMessageBlocks(entries),
    getToolUseId: ({ entry }) => getToolUseId(entry),
    buildToolContext: ({ entries }) => plain(new Map(Object.entries(buildToolContext(entries)))),
    removeOrphanToolUses: ({ entries }) => removeOrphanToolUses(entries),
  },
  control: {
    handleControlRequest({ message, decision }) {
      const written: string[] = [];
      const policy = decision === undefined ? undefined : { decide: () => decision ?? undefined };
      const allowed = handleControlRequest(message, { write: (text) => written.push(text) }, policy);
      return { allowed, lines: parsedLines(written) };
    },
  },
  stream: {
    bridgeEvents({ lines, context }) {
      const written: string[] = [];
      const bridge = createEventBridge(defaults().mapping("pi"), context, { write: (text) => written.push(text) });
      return {
        events: lines.flatMap((line) => bridge.push(typeof line === "string" ? line : JSON.stringify(line))),
        lines: parsedLines(written),
      };
    },
  },
  replay: { replayHistory: ({ messages, context }) => replayHistory(messages, defaults().mapping("pi"), context) },
};

/**
 * JSON has only null for "nothing", and the contracts have only undefined. A provider's own null is sent as a
 * description of itself, which no case accepts as a result.
 */
function orNull(result: unknown, meaning: string): unknown {
  return result === null ? `null, where ${meaning} is undefined` : (result ?? null);
}

/** Maps as objects, and Sets as arrays. */
function plain(value: unknown): unknown {
  if (value instanceof Map) return Object.fromEntries([...value].map(([key, inner]) => [key, plain(inner)]));
  return value instanceof Set ? [...value] : value;
}

/** Text that no newline ends is no line. */
function parsedLines(written: string[]): unknown[] {
  return written
    .join("")
    .split("\n")
    .slice(0, -1)
    .map((line) => JSON.parse(line) as unknown);
}
