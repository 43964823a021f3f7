/** Stands in for a result that is missing. The tool may well have run, and nobody need have stopped it. */
export const UNKNOWN_OUTCOME = "No result was recorded for this call, so its outcome is unknown.";

/** Stands in for a message's only block, where that is empty. */
export const NO_CONTENT = "(no content)";

/** The guard's words for a denial that has no message of its own. Some hosts store a denial as any other error. */
export const GUARD_DENIAL = /^(Error: )?Denied by the (rule|policy) ".*"\.$/;
