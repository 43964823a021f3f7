import type { Item, Part } from "./view";

/** Makes its call the partner of each request for approval, and its request the partner of each answer to one. */
export function linkApprovals(items: readonly Item[]): void {
  const calls = new Map<string, Part>();
  const requests = new Map<string, Part>();
  const asked = new Set<Part | undefined>();
  for (const part of items.flatMap(({ parts }) => parts)) {
    const approval = part.marks?.approval;
    if (part.kind === "call" || part.kind === "serverCall") {
      calls.set(part.id, part);
    } else if (approval?.asksFor !== undefined) {
      part.partner = calls.get(approval.asksFor);
      requests.set(approval.id, part);
      asked.add(part.partner);
    } else if (approval) {
      part.partner = requests.get(approval.id);
    } else if (part.kind === "result") {
      // The client answers a provider's own call only to say that it was denied.
      const call = calls.get(part.id);
      if (call?.kind === "serverCall" && asked.has(call)) part.kind = "approval";
    }
  }
}
