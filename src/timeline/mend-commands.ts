import type { History } from "../history/history";
import type { StoredHistory } from "../history/stored-history";
import { mendFaults, placeFaults, type Finding } from "../repair/run-rules";
import type { ShownFinding } from "./model";

/** Writes the command that repairs a file. With a rule, it also mends what that rule only warns of. */
export type CommandWriter = (rule?: string) => string;

const keyOf = ({ rule, location }: Finding) => `${rule} ${location}`;

/**
 * A history's findings, each with the command that mends it. The repair is tried in memory, so a finding that it would
 * leave gets no command. The history is changed by that.
 */
export function findingsWithCommands(
  history: History,
  stored: StoredHistory,
  commandFor: CommandWriter,
): { finding: ShownFinding; position: number }[] {
  const placed = placeFaults(history, stored);
  let unmended: ShownFinding[] = placed.map(({ finding }) => finding);

  function tryRepair(rule?: string): void {
    const { remaining } = mendFaults(history, { ...stored, mend: rule === undefined ? [] : [rule] });
    const left = new Set(remaining.map(keyOf));
    const command = commandFor(rule);
    for (const finding of unmended) {
      const isAskedFor = rule === undefined || rule === finding.rule;
      if (isAskedFor && !left.has(keyOf(finding))) finding.command = command;
    }
    unmended = unmended.filter((finding) => finding.command === undefined);
  }

  if (unmended.length > 0) tryRepair();
  for (const rule of new Set(unmended.map((finding) => finding.rule))) tryRepair(rule);
  return placed;
}
