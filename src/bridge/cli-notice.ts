import { nonEmpty, own, type JsonObject } from "../json/record";
import type { BridgeNotice } from "./bridge-event";

const RETRY_CAUSES = new Map<unknown, string>([
  ["rate_limit", "The API's rate limit was reached"],
  ["overloaded", "The API is overloaded"],
  ["authentication_failed", "The API rejected the login"],
]);

/** What a line of the CLI's has to tell the user, apart from the answer. */
export function noticeOf(line: JsonObject): BridgeNotice | undefined {
  if (line.type === "rate_limit_event") return limitNotice(line.rate_limit_info);
  if (line.type === "assistant") return remark(own(line.api_error_params, "stream_cut_line"));
  if (line.type !== "system") return undefined;
  if (line.subtype === "api_retry") return retryNotice(line);
  // The CLI's own screen hides the level `info` too.
  if (line.subtype === "informational" && line.level !== "info") return remark(line.content);
  if (line.subtype === "model_refusal_fallback" || line.subtype === "model_fallback") return remark(line.content);
  return undefined;
}

function remark(text: unknown): BridgeNotice | undefined {
  const message = nonEmpty(text);
  return message === undefined ? undefined : { kind: "remark", message };
}

function retryNotice(line: JsonObject): BridgeNotice {
  const delayMs = amount(line.retry_delay_ms);
  const cause = RETRY_CAUSES.get(line.error) ?? "The request to the API failed";
  const status = typeof line.error_status === "number" ? ` (${line.error_status})` : "";
  const when = delayMs < 120_000 ? `${Math.ceil(delayMs / 1000)} s` : `${Math.ceil(delayMs / 60_000)} min`;
  return {
    kind: "retry",
    message: `${cause}${status}. Retry ${amount(line.attempt)} of ${amount(line.max_retries)} in ${when}.`,
    // After an API that sent nothing at all, the CLI also says how long it will wait for the next try's answer.
    waitMs: delayMs + amount(own(line.no_response, "retry_wait_ms")),
  };
}

function limitNotice(info: unknown): BridgeNotice | undefined {
  const status = own(info, "status");
  if (status !== "rejected" && status !== "allowed_warning") return undefined;
  const name = nonEmpty(own(info, "rateLimitType"))?.replaceAll("_", " ") ?? "usage";
  const percent = Math.floor(amount(own(info, "utilization")) * 100);
  const nearly = percent > 0 ? `${percent}% used` : "nearly used up";
  const resetsAt = amount(own(info, "resetsAt"));
  const sentences = [
    `Your plan's ${name} limit is ${status === "rejected" ? "used up" : nearly}.`,
    own(info, "isUsingOverage") === true && "Extra usage is being spent.",
    resetsAt > 0 && `It resets at ${new Date(resetsAt * 1000).toLocaleString()}.`,
  ];
  return { kind: "limit", message: sentences.filter(Boolean).join(" ") };
}

function amount(value: unknown): number {
  return typeof value === "number" && value > 0 ? value : 0;
}
