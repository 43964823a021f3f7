import type { Recipient } from "../../history/entry-reading";
import type { FormatTarget } from "../../history/history-format";
import type { JsonObject } from "../../json/record";
import { textOrEmpty } from "../../formats/stored-fields";

/** The providers' limits on names and ids. pi sees to their other rules itself, as it builds a request. */
export const PI_TARGETS: Record<string, FormatTarget> = {
  anthropic: { traits: { strictIds: true, longestName: 200 } },
  bedrock: { traits: { idPattern: "^[a-zA-Z0-9_.:-]{1,64}$", strictNames: true, longestName: 64 } },
  mistral: { traits: { idPattern: "^[a-zA-Z0-9]{9}$", strictNames: true, longestName: 64 } },
  // pi stores a call's `call_id` and its item's id as one, with a bar between them.
  openai: { traits: { idPattern: "^[^|]{1,64}(\\|[^|]{0,64})?$", strictNames: true, longestName: 128 } },
};

/** Many servers speak Anthropic's or OpenAI's API without their limits, so it is the provider that counts. */
const TARGET_OF_PROVIDER = new Map([
  ["anthropic", "anthropic"],
  ["amazon-bedrock", "bedrock"],
  ["mistral", "mistral"],
  ["openai", "openai"],
  ["openai-codex", "openai"],
  ["azure-openai-responses", "openai"],
]);

/** Whom an answer came from, or a `model_change` turns to. */
export function recipientOf({ provider, api, model, modelId }: JsonObject): Recipient | undefined {
  if (typeof provider !== "string") return undefined;
  const name = textOrEmpty(model ?? modelId);
  return { target: TARGET_OF_PROVIDER.get(provider) ?? targetBehindGateway(api, name), model: `${provider}/${name}` };
}

function targetBehindGateway(api: unknown, model: string): string | undefined {
  if (api === "bedrock-converse-stream") return "bedrock";
  return api === "anthropic-messages" && model.includes("claude") ? "anthropic" : undefined;
}
