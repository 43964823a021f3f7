import type { Toolpact } from "../container/create-toolpact";
import { isRecord, nonEmpty, type JsonObject } from "../json/record";
import type { ToolMapping } from "../mapping/tool-mapping";
import { sourceOf } from "../policy/call-source";
import type { ControlPolicy, Decision, ToolRequest } from "../policy/control-policy";
import { strictest } from "../policy/strictest";
import { decideForHost, decisionOfAll, policyRequest, type RequestContext } from "./decide-for-host";
import type { GuardedCall, GuardOptions } from "./guard";
import { callsAsOpened, inOwnFolder } from "./opened-paths";
import { withMcpReadings } from "./mcp-readings";
import { narrowSearch } from "./narrow-search";
import { probeDecision } from "./probe";
import { readingsOf, type Reading } from "./readings";
import { watchfulPolicy } from "./watchful-policy";

function isPlainAllow(decision: Decision | undefined): boolean {
  return decision?.behavior === "allow" && !decision.updatedInput;
}

/** Asks an instance's policies about calls, in Claude's names and from the project's root. */
export class Judge {
  private readonly policy: ControlPolicy | undefined;

  constructor(
    private readonly toolpact: Toolpact,
    private readonly mapping: ToolMapping | undefined,
    private readonly options: GuardOptions,
  ) {
    // `toolpact.policy` denies every built-in tool while no plugin gives a policy, and here they are meant to run.
    const { policies } = toolpact;
    this.policy = policies.length > 0 ? watchfulPolicy(toolpact, options) : undefined;
  }

  /** One answer to some calls. It throws if one of them can't be judged. */
  decide(calls: readonly GuardedCall[]): Decision | undefined {
    const decisions = calls.map((call) => this.decideAsOpened(call));
    const rewrite = calls.length > 1 ? decisions.find((decision) => decision?.updatedInput) : undefined;
    if (!rewrite) return decisionOfAll(decisions);
    const message = "A policy rewrote one of several calls, which one answer can't say.";
    return strictest([...decisions, { behavior: "deny", message, rule: rewrite.rule }]);
  }

  explain(call: GuardedCall): string[] {
    return [...new Set(this.asOpened(call).flatMap((one) => this.explainOne(one)))];
  }

  /** The call in its own folder, and then with each other path that its host may open. */
  private asOpened(given: GuardedCall): GuardedCall[] {
    if (!this.policy || !isRecord(given?.input)) return [given];
    const { cwd, disk } = this.options;
    const call = inOwnFolder(given, this.mapping?.paths, cwd);
    return [call, ...callsAsOpened(call, this.mapping?.paths, call.cwd ?? cwd, disk)];
  }

  private decideAsOpened(given: GuardedCall): Decision | undefined {
    const calls = this.asOpened(given);
    const decisions = calls.map((call) => this.decideOne(call));
    const rewrite = decisions[0]?.updatedInput;
    if (!rewrite) return decisionOfAll(decisions);
    const verdict = strictest(decisions)!;
    if (verdict.behavior === "deny") return verdict;
    // The policies never saw the argument that names the call's folder, so their rewrite lacks it.
    const unseen = Object.entries(given.input).filter(([name]) => !(name in calls[0]!.input));
    return { ...verdict, updatedInput: { ...Object.fromEntries(unseen), ...rewrite } };
  }

  private explainOne(call: GuardedCall): string[] {
    const context = this.contextOf(call);
    const sentences = this.readingsOf(call).flatMap((reading) => {
      const calls = reading.mapping?.toClaude(reading.call, context).calls ?? [reading.call];
      return calls.flatMap((one) => this.policy?.explain?.(policyRequest(one, context)) ?? []);
    });
    return [...new Set(sentences)];
  }

  narrow(call: GuardedCall): JsonObject | undefined {
    const fileGuard = this.policy?.fileGuard;
    const reading = this.readingsOf(call).find(({ isSure }) => isSure);
    if (!fileGuard || !reading) return undefined;
    const context = { ...this.contextOf(call), hostTools: this.options.hostTools };
    return narrowSearch(reading, this.mapping, context, (search) =>
      fileGuard.hiddenGlobs(policyRequest(search, context)),
    );
  }

  private decideOne(call: GuardedCall): Decision | undefined {
    if (nonEmpty(call?.name) === undefined || !isRecord(call.input))
      throw new Error("it has no tool name, or its input is not an object.");
    const { policy } = this;
    if (!policy) return undefined;
    const receipt = this.options.disk?.probeReceipt?.();
    if (receipt) return probeDecision(receipt, this.toolpact.policies, this.requestsOf(call));
    const answers = this.answersTo(call, policy);
    const rewrite = answers.find((answer) => answer?.updatedInput);
    if (answers.length === 1 || !rewrite) return strictest(answers);
    // The other readings have not seen the arguments that will run.
    const { updatedInput } = rewrite;
    const final = strictest([rewrite, ...answers, ...this.answersTo({ ...call, input: updatedInput! }, policy)])!;
    return final.behavior === "deny" ? final : { ...final, updatedInput };
  }

  /** A call in Claude's names, as its surest reading has it. */
  private requestsOf(call: GuardedCall): ToolRequest[] {
    const context = this.contextOf(call);
    const reading = this.readingsOf(call).find(({ isSure }) => isSure);
    const calls = reading?.mapping?.toClaude(reading.call, context).calls ?? [reading?.call ?? call];
    return calls.map((one) => policyRequest(one, context));
  }

  /** What each reading of a call adds to the decision. */
  private answersTo(call: GuardedCall, policy: ControlPolicy): (Decision | undefined)[] {
    let isAllowHeldBack = false;
    const decisions = this.readingsOf(call).map(({ call: read, mapping, isSure, isOtherName, isTranslation }) => {
      const context = this.contextOf(call, isOtherName);
      const decision = mapping
        ? decideForHost(policy, mapping, read, context)
        : policy.decide(policyRequest(read, context));
      if (isTranslation && !decision) isAllowHeldBack = true;
      if (isTranslation && decision?.updatedInput) return undefined;
      return isPlainAllow(decision) && !isSure ? undefined : decision;
    });
    return decisions.map((decision) => (isAllowHeldBack && isPlainAllow(decision) ? undefined : decision));
  }

  private readingsOf({ name, input }: GuardedCall): Reading[] {
    const readings = readingsOf({ name, input }, this.mapping, this.options.speaks);
    const all: Reading[] = [];
    for (const one of readings)
      all.push(...(one.isSure ? withMcpReadings(one, this.toolpact, this.options.mcpServers) : [one]));
    return all;
  }

  private contextOf(call: GuardedCall, isOtherName?: boolean): RequestContext {
    const { cwd, project, mcpServers } = this.options;
    return {
      cwd: call.cwd ?? cwd,
      project,
      mcpServers,
      typingIsUnseen: this.mapping?.typingIsUnseen,
      isOtherName,
      ...sourceOf(call),
    };
  }
}
