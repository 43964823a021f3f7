import type { Toolpact } from "../../container/create-toolpact";
import type { Contracts } from "../../container/plugin";
import type { Entry } from "../../conversation/entry";
import type { Conversation } from "../../history/conversation";
import type { EntryWriting } from "../../history/entry-reading";
import type { JsonObject } from "../../json/record";
import type { MappingContext, ToolCall, ToolResult } from "../../mapping/tool-mapping";
import type { HookEvent, ReleaseOptions } from "../../pairing/pairer";
import type { Decision, ToolRequest } from "../../policy/control-policy";
import type { SubjectKind } from "../spec";
import { trialRepair } from "./trial-repair";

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
  conversation: Conversation;
  line: JsonObject;
  message: unknown;
  decision?: Decision | null;
  narrowedInput?: JsonObject;
  every?: number;
  beside?: HookEvent;
  lines: unknown[];
  messages: unknown[];
  options?: ReleaseOptions & { isStream?: boolean };
  history: string | unknown[];
}

type Functions = Record<string, (...values: unknown[]) => unknown>;

type Operations<K> = Record<
  string,
  (input: Arguments, provider: K extends keyof Contracts ? Contracts[K] : Functions, toolpact: Toolpact) => unknown
>;

/** How each operation of the protocol calls a provider and what of the answer it sends. */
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
    track({ events, beside }, pairer) {
      const tracker = pairer.track!();
      const pushes = events.map((event) => {
        const changed = snapshot(tracker.push(event));
        if (beside) pairer.track!().push(beside);
        return changed;
      });
      return { pushes, pairs: tracker.pairs() };
    },
    release({ events, options, every = 1 }, pairer) {
      const tracker = pairer.track!();
      const pushes: unknown[] = [];
      const releases: unknown[] = [];
      for (const event of events) {
        pushes.push(snapshot(tracker.push(event)));
        releases.push(pushes.length % every === 0 ? snapshot(tracker.release!(options)) : []);
      }
      return { pushes, releases, pairs: tracker.pairs() };
    },
  },
  reorderer: { reorder: ({ entries, tail }, reorderer) => reorderer.reorder(entries, tail) },
  dialect: {
    recognises: ({ line }, dialect) => dialect.recognises(line),
    toEvents: ({ line }, dialect) => dialect.toEvents(line),
    reply: ({ decision, line, narrowedInput }, dialect) => dialect.reply!(decision ?? undefined, line, narrowedInput),
  },
  format: {
    recognises: ({ entry }, format) => format.recognises(entry),
    read: ({ entry }, format) => orNull(format.read(entry), "no entry of this format"),
    write: ({ entry }, format) => format.write(entry),
    relink: ({ entry, target }, format) => format.relink!(entry, target),
    withId: ({ entry, target }, format) => format.withId!(entry, target!),
    // A file's records are streamed, so a log gets no array here either.
    replayLog: ({ entries }, format) => format.log!.replay((entries as JsonObject[]).values()),
    replaceLog: ({ entries }, format) => format.log!.replace(entries as JsonObject[]),
    readAll({ entries, options }, format) {
      const reader = format.reader!(options?.isStream ? undefined : entries);
      return entries.map((entry, index) => reader.read(entry as JsonObject, index) ?? null);
    },
    trialRepair: ({ history }, format, toolpact) => trialRepair(history, format.name, toolpact),
    create({ conversation }, format) {
      const created = format.create!(conversation);
      return "lines" in created ? { ...created, lines: [...created.lines] } : created;
    },
  },
  conversation: {
    splitMessageBlocks: ({ entries }, functions) => functions.splitMessageBlocks!(entries),
    getToolUseId: ({ entry }, functions) => functions.getToolUseId!(entry),
    buildToolContext: ({ entries }, functions) =>
      plain(new Map(Object.entries(functions.buildToolContext!(entries) as object))),
    removeOrphanToolUses: ({ entries }, functions) => functions.removeOrphanToolUses!(entries),
  },
  control: {
    handleControlRequest: ({ message, decision }, functions) => functions.handleControlRequest!(message, decision),
  },
  stream: { bridgeEvents: ({ lines, context }, functions) => functions.bridgeEvents!(lines, context) },
  replay: { replayHistory: ({ messages, context }, functions) => functions.replayHistory!(messages, context) },
  repair: { repair: ({ messages }, functions) => functions.repair!(messages) },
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

/** Copies pairs at once, since a tracker may update them in place. */
function snapshot(pairs: unknown): unknown {
  return JSON.parse(JSON.stringify(pairs ?? null));
}
