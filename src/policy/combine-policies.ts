import { sameJson } from "../json/difference";
import { isRecord, nonEmpty } from "../json/record";
import { causeOf } from "../text/cause";
import type { ControlPolicy, Decision, ToolRequest } from "./control-policy";
import type { FileGuard } from "./file-guard";
import { askFileGuard, heldAnswer, type HeldAnswer } from "./held-allows";
import { roundedRequest, withDigitsOf } from "./rounded-request";
import { withRoots, type SessionFolders } from "./project-roots";
import { strictest } from "./strictest";

const WAITING_ADVICE = 'To wait for a person or a server, answer "ask", and settle it in the guard\'s `approve`.';

/** A policy, and the name that messages give it. */
export type NamedPolicy = readonly [name: string, policy: ControlPolicy];

/**
 * Asks every policy, and keeps the strictest answer. Rewrites chain in order. The final input is judged once more,
 * because the earlier policies never saw it, and is denied if it changes again.
 */
export function combinePolicies(policies: readonly NamedPolicy[], session: SessionFolders = {}): ControlPolicy {
  const rooted = ([, policy]: NamedPolicy, request: ToolRequest) => withRoots(request, policy.loadedFrom, session);
  const gather = <T>(
    from: readonly NamedPolicy[],
    request: ToolRequest,
    tell: (guard: FileGuard, request: ToolRequest) => T[],
  ) => from.flatMap((named) => askFileGuard(named[1], (guard) => tell(guard, roundedRequest(rooted(named, request)))));

  function answerOf(policy: NamedPolicy, request: ToolRequest): HeldAnswer {
    const own = rooted(policy, request);
    return heldAnswer(
      policy[1],
      askPolicy(policy, own),
      () =>
        gather(
          policies.filter((other) => other !== policy),
          request,
          (guard, one) => guard.doubts(one),
        ),
      (doubts) => askPolicy(policy, { ...own, doubts }),
    );
  }

  /** Only the policies that the decision rests on are heard. One that allows nothing has no say in why another allows. */
  function explain(request: ToolRequest): string[] {
    const answers = policies.map((policy) => ({ policy, ...answerOf(policy, request) }));
    const behavior = strictest(answers.map(({ decision }) => decision))?.behavior;
    const agreeing = answers.filter(({ decision }) => decision?.behavior === behavior);
    const held = agreeing.filter(({ heldBy }) => heldBy.length > 0);
    return (!behavior && held.length > 0 ? held : agreeing).flatMap(({ policy, heldBy: doubts }) => {
      const own = rooted(policy, request);
      if (doubts.length > 0 && policy[1].fileGuard) return explanationOf(policy, { ...own, doubts });
      return [...explanationOf(policy, own), ...doubts.map(({ label }) => `No rule allows ${label}.`)];
    });
  }

  return {
    decide(request) {
      let current = request;
      const first = policies.map((policy) => {
        const { decision } = answerOf(policy, current);
        if (decision?.updatedInput) current = { ...current, input: decision.updatedInput };
        return decision;
      });
      const verdict = strictest(first);
      if (current === request || verdict?.behavior === "deny") return verdict;
      const second = policies.map((policy) => {
        const { decision } = answerOf(policy, current);
        const settled = !decision?.updatedInput || sameJson(decision.updatedInput, current.input);
        return settled ? decision : denial(policy[0], "rewrote the input again after the rewrites had ended");
      });
      const final = strictest([verdict, ...second])!;
      return final.behavior === "deny" ? final : { ...final, updatedInput: current.input };
    },
    explain,
    fileGuard: {
      doubts: (request) => gather(policies, request, (guard, one) => guard.doubts(one)),
      hiddenGlobs: (request) => gather(policies, request, (guard, one) => guard.hiddenGlobs(one)),
    },
    get warnings() {
      return policies.flatMap(([, policy]) => policy.warnings ?? []);
    },
    get ruleIds() {
      return policies.flatMap(([, policy]) => policy.ruleIds ?? []);
    },
  };
}

function explanationOf([name, policy]: NamedPolicy, request: ToolRequest): string[] {
  try {
    return (policy.explain?.(roundedRequest(request)) ?? []).map(String);
  } catch (error) {
    return [`The policy "${name}" failed to explain itself: ${causeOf(error)}`];
  }
}

/** Whatever the policy does, this gives a well-formed decision or none. */
export function askPolicy([name, policy]: NamedPolicy, request: ToolRequest): Decision | undefined {
  try {
    const decision = policy.decide(roundedRequest(request));
    if (decision == null) return undefined;
    if (typeof (decision as Partial<PromiseLike<unknown>>).then === "function") {
      Promise.resolve(decision).catch(() => {});
      return denial(name, `gave a promise, but decide must answer at once. ${WAITING_ADVICE}`);
    }
    const { behavior, message, updatedInput, rule = name } = decision;
    if (!["allow", "ask", "deny"].includes(behavior) || (updatedInput !== undefined && !isRecord(updatedInput))) {
      return denial(name, "gave an answer that is not a decision");
    }
    if (behavior === "deny") return { behavior, message: nonEmpty(message) ?? `Denied by the policy "${name}".`, rule };
    return { ...decision, ...(updatedInput && { updatedInput: withDigitsOf(request.input, updatedInput) }), rule };
  } catch (error) {
    return denial(name, `failed: ${causeOf(error)}`);
  }
}

/** Whether an answer of {@link askPolicy} stands for a fault of the policy's own. */
export function isPolicyFault(decision: Decision | undefined): boolean {
  return decision?.behavior === "deny" && Boolean(decision.message?.startsWith(`The policy "${decision.rule}" `));
}

function denial(name: string, problem: string): Decision {
  return { behavior: "deny", message: `The policy "${name}" ${problem}`, rule: name };
}
