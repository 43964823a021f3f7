import { availableParallelism } from "node:os";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { obtain } from "../json/record";
import type { Harness } from "./harness/protocol";
import type { ConformanceOptions } from "./options";
import type { Planned } from "./plan";
import type { CaseResult } from "./report";
import { runCase } from "./run-case";

/** Each thread takes about a second to load the suite, so more than this gain little. */
const MOST_THREADS = 4;

/** What a helping thread is started with. */
export interface Shift {
  options: Pick<ConformanceOptions, "fixtures" | "seed" | "spec">;
  /** One number that all threads share: the next provider that none has taken. */
  next: Int32Array;
}

/** A result, with its case's place in the plan. */
export type Placed = [place: number, result: CaseResult];

/**
 * Shares the built-ins' cases among the machine's cores. Every thread makes the same plan, and takes one provider at a
 * time. A user's plugins are never shared so, since a case of their set depends on how its members did.
 */
export class SharedRun {
  private readonly next = new Int32Array(new SharedArrayBuffer(4));
  private readonly threads: Worker[];
  private readonly theirResults: Promise<Placed[][]>;

  constructor({ fixtures, seed, spec }: ConformanceOptions) {
    const workerData: Shift = { options: { fixtures, seed, spec }, next: this.next };
    const file = join(__dirname, "../../dist/conformance/shared-run-thread.js");
    const length = Math.min(availableParallelism(), MOST_THREADS) - 1;
    this.threads = Array.from({ length }, () => new Worker(file, { workerData }));
    this.theirResults = Promise.all(
      this.threads.map(
        (thread) => new Promise<Placed[]>((resolve, reject) => thread.once("message", resolve).once("error", reject)),
      ),
    );
    // A bad fixture stops every thread. This thread reports it, and never comes to wait for the others.
    this.theirResults.catch(() => {});
  }

  /** The result of every case, in the plan's order. */
  async results(cases: readonly Planned[], harness: Harness, seed: number): Promise<CaseResult[]> {
    const own = await runShare(cases, harness, seed, this.next);
    const all = own.length === cases.length ? own : own.concat(...(await this.theirResults));
    return all.sort(([a], [b]) => a - b).map(([, result]) => result);
  }

  close(): void {
    for (const thread of this.threads) void thread.terminate();
  }
}

/** Runs the cases of one provider after another, until none is left. */
export async function runShare(
  cases: readonly Planned[],
  harness: Harness,
  seed: number,
  next: Int32Array,
): Promise<Placed[]> {
  const placesByProvider = new Map<number | undefined, number[]>();
  cases.forEach(({ index }, place) => obtain(placesByProvider, index, () => []).push(place));
  const shares = [...placesByProvider.values()];
  const results: Placed[] = [];
  for (;;) {
    const share = shares[Atomics.add(next, 0, 1)];
    if (!share) return results;
    for (const place of share) results.push([place, await runCase(cases[place]!, harness, seed)]);
  }
}
