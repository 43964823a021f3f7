import type { Decision } from "./control-policy";

/** For a host where nobody can be asked: an ask becomes a deny, which tells the model that a person must do it. */
export function withoutAsking(decision: Decision | undefined): Decision | undefined {
  if (decision?.behavior !== "ask") return decision;
  const advice = "This call needs approval, and nobody can be asked here, so a person must do it.";
  return { behavior: "deny", message: [advice, decision.message].filter(Boolean).join(" "), rule: decision.rule };
}
