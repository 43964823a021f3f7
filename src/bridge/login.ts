import { nonEmpty, own } from "../json/record";

/** How the CLI logs in. It holds no secret, and no name of a person. */
export interface Login {
  /**
   * - `subscription`: a Claude plan.
   * - `api-key`: a key that is billed by the token.
   * - `token`: a bearer token, as a gateway takes.
   * - `provider`: another company's service, such as Bedrock.
   * - `none`: the CLI is not logged in.
   */
  kind: "subscription" | "api-key" | "token" | "provider" | "none";
  /** The plan, the provider, or where the key comes from, such as `ANTHROPIC_API_KEY` or `apiKeyHelper`. */
  source?: string;
}

/** Reads the `account` of the CLI's answer to `initialize`. */
export function loginOf(account: unknown): Login {
  const field = (name: string) => {
    const value = nonEmpty(own(account, name));
    return value === "none" ? undefined : value;
  };
  const provider = field("apiProvider");
  if (provider && provider !== "firstParty") return { kind: "provider", source: provider };
  // The CLI prefers a key to a subscription.
  const key = field("apiKeySource");
  if (key) return { kind: "api-key", source: key };
  const plan = field("subscriptionType");
  if (plan) return { kind: "subscription", source: plan };
  const token = field("tokenSource");
  return token ? { kind: "token", source: token } : { kind: "none" };
}
