import type { ControlPolicy, Decision } from "./control-policy";
import type { Doubt, FileGuard } from "./file-guard";

/** What a policy tells of its files. One that can't read a call tells nothing, since its own decision then denies. */
export function askFileGuard<T>({ fileGuard }: ControlPolicy, tell: (guard: FileGuard) => T[]): T[] {
  try {
    return fileGuard ? tell(fileGuard) : [];
  } catch {
    return [];
  }
}

/** A policy's answer once the others have been heard. */
export interface HeldAnswer {
  decision: Decision | undefined;
  /** The others' doubts, if they took an allow away. */
  heldBy: Doubt[];
}

/**
 * Holds an allow to the files that other policies guard. A pack judges again, as if their rules were its own. Nothing
 * tells how far an allow in code was meant to reach, so that one lapses, unless a rewrite would be lost with it.
 */
export function heldAnswer(
  policy: ControlPolicy,
  decision: Decision | undefined,
  doubtsOfOthers: () => Doubt[],
  askAgain: (doubts: Doubt[]) => Decision | undefined,
): HeldAnswer {
  const doubts = decision?.behavior === "allow" && !decision.updatedInput ? doubtsOfOthers() : [];
  if (doubts.length === 0) return { decision, heldBy: [] };
  const again = policy.fileGuard ? askAgain(doubts) : undefined;
  return { decision: again, heldBy: again?.behavior === "allow" ? [] : doubts };
}
