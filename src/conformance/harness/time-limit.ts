/** The time that one call may take. */
export const DEFAULT_TIMEOUT_MS = 2000;

/** A provider that has hung three times gets a tenth of the time, so that a run with many such cases still ends soon. */
export class TimeLimit {
  private readonly hangs = new Map<number, number>();

  constructor(private readonly ms: number) {}

  of(provider: number): number {
    return (this.hangs.get(provider) ?? 0) < 3 ? this.ms : Math.ceil(this.ms / 10);
  }

  /** Counts a hang, and describes it. */
  exceeded(provider: number): string {
    this.hangs.set(provider, (this.hangs.get(provider) ?? 0) + 1);
    return TIMED_OUT;
  }
}

/** The error of a call that hung. */
export const TIMED_OUT = "timed out: no answer within the time limit";
