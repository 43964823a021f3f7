import type { Decision } from "../policy/control-policy";
import { causeOf } from "../text/cause";

/** The rule of each deny that stands for a failure, on every path. Logs and dialects' replies know it by this name. */
export const FAILURE_RULE = "hook-failed";

/** The deny of a call that an error kept from being judged, such as a policy that could not be loaded. */
export function unjudged(error: unknown): Decision {
  return { behavior: "deny", message: `The call could not be judged: ${causeOf(error)}`, rule: FAILURE_RULE };
}
