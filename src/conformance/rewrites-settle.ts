import { sameJson } from "../json/difference";
import { isRecord } from "../json/record";
import { shown } from "../json/schema";
import { combinePolicies, type NamedPolicy } from "../policy/combine-policies";
import type { Decision, ToolRequest } from "../policy/control-policy";
import { CaseFailed, CaseSkipped, type Ask } from "./case";
import type { Declared, Request } from "./harness/protocol";
import { withAnswers } from "./harness/with-answers";
import { probesOf } from "./laws/everyday-requests";
import { lawOver, type Law } from "./laws/law";

/** A provider under test, and its place in the declaration. */
export interface Member {
  declared: Declared;
  index: number;
}

/** What one policy said of one input. */
interface Step {
  member: Member;
  input: ToolRequest["input"];
  decision?: Decision;
}

/** The combined policy denies a call whose rewrites never come to rest, although none of its policies does. */
export function rewritesSettleLaw(composed: Declared, members: readonly Member[]): Law {
  return lawOver(
    probesOf(composed).map((request) => ({ request })),
    {
      id: "law/policy/rewrites-settle",
      description: "the policies' rewrites do not fight",
      requirements: ["SET-5"],
      since: "1.1",
      async check({ request }, ask) {
        if ((await ask<Decision | null>("decide", { request }))?.behavior !== "deny") return;
        const steps = await stepsOf(members, request, ask);
        if (steps.some(({ decision }) => decision?.behavior === "deny")) return;
        const rewrites = steps.filter(isRewrite);
        if (rewrites.length < 2) throw new CaseSkipped("a policy gives an answer that is no decision");
        for (const member of members) {
          const alone = await stepsOf([member], request, ask);
          if (alone.filter(isRewrite).length > 1)
            throw new CaseSkipped(`${member.declared.name} rewrites its own output, even when it is alone`);
        }
        const lines = rewrites.map(
          ({ member, input, decision }) =>
            `${member.declared.name} turns ${shown(input, 200)} into ${shown(decision!.updatedInput, 200)}`,
        );
        const message = ["no policy denies the call, but the set does, because the rewrites fight:", ...lines];
        throw new CaseFailed({ message: message.join("\n") });
      },
    },
  );
}

function isRewrite({ input, decision }: Step): boolean {
  return isRecord(decision?.updatedInput) && !sameJson(decision.updatedInput, input);
}

/** Combines the policies as an instance does, and notes each answer on the way. */
function stepsOf(members: readonly Member[], request: ToolRequest, ask: Ask): Promise<Step[]> {
  return withAnswers(
    ({ provider, op, input }: Request) => ask<Decision | null>(op, input, provider),
    (answerTo) => {
      const steps: Step[] = [];
      const policies = members.map((member): NamedPolicy => {
        function decide(asked: ToolRequest): Decision | undefined {
          const decision = answerTo({ provider: member.index, op: "decide", input: { request: asked } }) ?? undefined;
          steps.push({ member, input: asked.input, decision });
          return decision;
        }
        return [member.declared.name, { decide }];
      });
      combinePolicies(policies).decide(request);
      return steps;
    },
  );
}
