import { isRecord, nonEmpty } from "../json/record";
import type { HookEvent } from "../pairing/pairer";
import type { Decision } from "../policy/control-policy";

/** The decision that `hook --policy --log` recorded beside the event that started a call. */
export function loggedDecision({ toolpact_decision: logged }: HookEvent): Decision | undefined {
  if (!isRecord(logged)) return undefined;
  const { behavior } = logged;
  if (behavior !== "allow" && behavior !== "ask" && behavior !== "deny") return undefined;
  return { behavior, message: nonEmpty(logged.message), rule: nonEmpty(logged.rule) };
}
