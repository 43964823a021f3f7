import type { Decision } from "../policy/control-policy";
import type { AssistantMessage, OriginalCall, SettledCall, ToolCallBlock } from "./host-message";

/** Tokens used. */
export interface Usage {
  /** Input that was not cached. */
  input: number;
  /** Output. */
  output: number;
  /** Input read from the cache. */
  cacheRead: number;
  /** Input written to the cache. */
  cacheWrite: number;
}

/** An event of one block. */
export interface BlockEvent<Type extends string> {
  /** The kind of event. */
  type: Type;
  /** The block's number, the same in all of its events. Unlike the stream's own index, it is never used twice. */
  contentIndex: number;
  /** From `turn`: the earlier blocks that the CLI has taken back since the last event. They are not in the answer. */
  withdrawn?: number[];
}

/** A piece of a block. For a call, it is the raw fragment of JSON, in Claude's names. */
export interface DeltaEvent extends BlockEvent<"text_delta" | "thinking_delta" | "toolcall_delta"> {
  /** The piece. */
  delta: string;
}

/** The end of a text or thinking block. */
export interface ContentEndEvent extends BlockEvent<"text_end" | "thinking_end"> {
  /** The whole text. */
  content: string;
  /** A thinking block's signature. */
  signature?: string;
  /** Whether the signature holds the whole block, encrypted. */
  redacted?: boolean;
  /** From `turn`: the model that signed a thinking block. */
  model?: string;
}

/** The start of a call. */
export interface ToolCallStartEvent extends BlockEvent<"toolcall_start"> {
  /** The model's id for it. */
  id: string;
  /** The host's name for the tool. The arguments may yet choose another. */
  name: string;
}

/**
 * A whole call. One that became many gives one such event each, with the same `contentIndex`.
 * Do not run it before `done`: the rest of its message may yet withdraw it.
 */
export interface ToolCallEndEvent extends BlockEvent<"toolcall_end"> {
  /** The translated call. If the fragments did not parse, `arguments` is the raw string. */
  toolCall: Omit<ToolCallBlock, "arguments"> & {
    /** The arguments. */
    arguments: Record<string, unknown> | string;
  };
  /** The call as the model made it. */
  original: OriginalCall;
  /** Why the call must not be run. `turn` never gives such an event: it gives `toolcall_settled`. */
  refusal?: string;
  /** From `turn`: what the policies decided of the model's call, if they had an opinion. */
  decision?: Decision;
}

/**
 * Ends a call that the host must not run: it was refused, or it runs inside the CLI. Only `turn` gives it.
 * After a `toolcall_end` with the same `contentIndex`, it takes that call's place.
 */
export interface ToolCallSettledEvent extends BlockEvent<"toolcall_settled"> {
  /** The call. */
  call: SettledCall;
  /** What the policies decided, if they were asked by now and had an opinion. */
  decision?: Decision;
}

/** The end of a model's message; from `turn`, the end of the turn. */
export interface DoneEvent {
  /** The kind of event. */
  type: "done";
  /** `toolUse`: the host should run the calls. `length`: the output limit was reached. */
  reason: "stop" | "length" | "toolUse";
  /** The API's own word, if it gave one. */
  stopReason: string | null;
  /** The message's tokens. From `turn`: the last request's input, and all of the turn's output. */
  usage: Usage;
  /** From `turn`: the CLI's estimate in US dollars of all that no earlier turn was given, if it has made one. */
  costUsd?: number;
  /** From `turn`: the whole answer, to add to the history. Its calls, and no others, are the ones to run. */
  message?: AssistantMessage;
}

/** Ends a turn that failed. None of its calls may be run. */
export interface ErrorEvent {
  /** The kind of event. */
  type: "error";
  /** `aborted` if the host's signal ended it. */
  reason: "error" | "aborted";
  /** What went wrong. */
  message: string;
}

/** Something that the user should hear of while a turn goes on. It is no part of the answer, or of the history. */
export interface BridgeNotice {
  /**
   * `retry`: a request failed, and the CLI waits to try it again. `limit`: a plan's limit is near, or reached.
   * `remark`: other words of the CLI's, such as on a refusal. More kinds may be added.
   */
  kind: "retry" | "limit" | "remark" | (string & {});
  /** What to show. */
  message: string;
  /** How long the CLI may now say nothing. This time does not count as silence. */
  waitMs?: number;
}

/** What the bridge tells a host. */
export type BridgeEvent =
  | BlockEvent<"text_start" | "thinking_start">
  | DeltaEvent
  | ContentEndEvent
  | ToolCallStartEvent
  | ToolCallEndEvent
  | ToolCallSettledEvent
  | DoneEvent
  | ErrorEvent;
