import { own } from "../json/record";
import { CaseFailed, CaseSkipped, type Ask, type Case } from "./case";
import type { Member } from "./rewrites-settle";
import type { Ambiguity } from "./set-cases";

/** Remembers what each provider failed, so that the set which it is a member of does not report that fault again. */
export class MemberFaults {
  private readonly faults: { index?: number; id: string; requirements: string[]; breaks?: string }[] = [];

  /** A case that notes its failure. With no index, it is a check of the set's declarations. */
  noting(one: Case, index?: number): Case {
    const run: Case["run"] = async (ask, seed) => {
      try {
        return await one.run(ask, seed);
      } catch (error) {
        const { id, requirements } = one;
        if (error instanceof CaseFailed) this.faults.push({ index, id, requirements, breaks: error.failure.breaks });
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

  /** A merged mapping's case, which is skipped if it fails on a tool for which SET-2 has failed already. */
  unlessAmbiguous(one: Case, ambiguous: readonly Ambiguity[]): Case {
    const run: Case["run"] = async (ask, seed) => {
      const asked = new Set<unknown>();
      const notingTools: Ask = (op, input, provider) => {
        asked.add(own(input.call, "name"));
        return ask(op, input, provider);
      };
      try {
        return await one.run(notingTools, seed);
      } catch (error) {
        const wasReported = this.faults.some(({ requirements }) => requirements.includes("SET-2"));
        const cause = ambiguous.find(({ names }) => names.some((name) => asked.has(name)));
        if (error instanceof CaseFailed && wasReported && cause) throw new CaseSkipped(cause.problem);
        throw error;
      }
    };
    return { ...one, run };
  }
}
