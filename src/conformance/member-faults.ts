import { CaseFailed, CaseSkipped, type Case } from "./case";
import type { Member } from "./rewrites-settle";

/** Remembers what each provider failed, so that the set which it is a member of does not report that fault again. */
export class MemberFaults {
  private readonly faults: { index: number; id: string; breaks?: string }[] = [];

  /** A provider's case, which notes its failure. */
  noting(one: Case, index: number): Case {
    const run: Case["run"] = async (ask, seed) => {
      try {
        return await one.run(ask, seed);
      } catch (error) {
        if (error instanceof CaseFailed) this.faults.push({ index, id: one.id, breaks: error.failure.breaks });
        throw error;
      }
    };
    return { ...one, run };
  }

  /** A composed provider's case, which is skipped if a member failed the same case, or misbehaved in the same way. */
  unlessReported(one: Case, members: readonly Member[]): Case {
    const skipIfReported = (breaks?: string) => {
      const same = this.faults.filter((fault) => fault.id === one.id || (breaks && fault.breaks === breaks));
      const culprit = members.find(({ index }) => same.some((fault) => fault.index === index));
      if (culprit) throw new CaseSkipped(`${culprit.declared.name} has this fault by itself`);
    };
    const run: Case["run"] = async (ask, seed) => {
      skipIfReported();
      try {
        return await one.run(ask, seed);
      } catch (error) {
        if (error instanceof CaseFailed) skipIfReported(error.failure.breaks);
        throw error;
      }
    };
    return { ...one, run };
  }
}
