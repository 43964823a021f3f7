/** The variable in which `doctor` gives its receipt to the agent that it starts, and so to that agent's hooks. */
export const PROBE_VARIABLE = "TOOLPACT_PROBE";

/** The receipt, if this process belongs to a session that `doctor` started. */
export function probeReceipt(): string | undefined {
  return process.env[PROBE_VARIABLE] || undefined;
}
