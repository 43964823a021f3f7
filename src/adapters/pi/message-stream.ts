import { PassThrough } from "node:stream";
import { Answer, type BridgeEvent, type Usage } from "../../bridge/index";
import type { JsonObject } from "../../json/record";
import { causeOf } from "../../text/cause";
import type { PiModel } from "./pi-api";

const NO_USAGE: Usage = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };

/** What pi reads a provider's answer from. Some callers only wait for the result. */
export interface MessageStream extends AsyncIterable<JsonObject> {
  result(): Promise<JsonObject>;
}

/** The bridge's events as pi's. Even a failure ends with a whole assistant message, as pi expects. */
export function messageStream({ id, api, provider }: PiModel, events: AsyncIterable<BridgeEvent>): MessageStream {
  const stream = new PassThrough({ objectMode: true });
  const answer = new Answer();
  const partial = {
    role: "assistant",
    content: [],
    api,
    provider,
    model: id,
    usage: usageOf(NO_USAGE),
    stopReason: "stop",
    timestamp: Date.now(),
  };

  function failure(reason: string, errorMessage: string): JsonObject {
    const error = {
      ...partial,
      content: answer.content.filter(({ type }) => type !== "toolCall"),
      stopReason: reason,
      errorMessage,
    };
    stream.end({ type: "error", reason, error });
    return error;
  }

  async function pump(): Promise<JsonObject> {
    stream.write({ type: "start", partial });
    for await (const event of events) {
      if (event.type === "error") return failure(event.reason, event.message);
      if (event.type === "done") {
        const message = {
          ...partial,
          content: event.message!.content,
          usage: usageOf(event.usage, event.costUsd),
          stopReason: event.reason,
        };
        stream.end({ type: "done", reason: event.reason, message });
        return message;
      }
      const contentIndex = answer.add(event);
      const block = answer.content[contentIndex];
      const isNotice = event.type === "toolcall_settled" && block?.type === "text";
      // pi may read an event late, when its block has been replaced. pi 1.10.0 ends the run if a call is not at its place.
      const soFar = { ...partial, content: [...answer.content] };
      stream.write({ ...(isNotice ? { type: "text_end", content: block.text } : event), contentIndex, partial: soFar });
    }
    throw new Error("The turn ended with no answer.");
  }

  const result = pump().catch((error: unknown) => failure("error", causeOf(error)));
  return { [Symbol.asyncIterator]: () => stream[Symbol.asyncIterator](), result: () => result };
}

/** The CLI gives a cost as one sum, so its parts stay 0. */
function usageOf(usage: Usage, costUsd = 0): JsonObject {
  return {
    ...usage,
    totalTokens: usage.input + usage.output + usage.cacheRead + usage.cacheWrite,
    cost: { ...NO_USAGE, total: costUsd },
  };
}
