/** The part of a policy's decision that is put into words. */
interface Worded {
  behavior: "allow" | "ask" | "deny";
  message?: string;
  rule?: string;
}

/** A decision's reason, for people. An ask needs one, so it gets a sentence where its rule has no message. */
export function messageOf({ behavior, message, rule }: Worded): string {
  if (message) return message;
  if (behavior !== "ask") return "";
  return rule ? `The rule "${rule}" asks for approval.` : "A policy asks for approval.";
}
