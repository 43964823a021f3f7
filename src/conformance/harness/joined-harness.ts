import type { Plugin } from "../../container/plugin";
import type { JsonObject } from "../../json/record";
import type { Direction, MappingContext, ToolCall, ToolMapping, Translation } from "../../mapping/tool-mapping";
import type { ControlPolicy, Decision } from "../../policy/control-policy";
import { SET } from "./composed";
import { localHarness } from "./local-harness";
import type { Declaration, Declared, Harness, Reply, Request } from "./protocol";
import { withAnswers } from "./with-answers";

type Declaring = Pick<Harness, "declaration" | "noise">;
type Answer = <Result>(op: string, input: JsonObject) => Result;

/**
 * Composes providers that run in several processes. `createToolpact` gets a stand-in for each mapping and policy, which
 * passes its calls on. A Pairer or a Reorderer is not combined with others, so the last one is asked directly.
 */
class JoinedSet {
  readonly declaration: Declaration;
  readonly noise?: string;
  private readonly standIns: Harness;
  private answerTo?: (request: Request) => Reply;

  constructor(parts: readonly Declaring[], timeoutMs: number) {
    const providers = parts.flatMap(({ declaration }) => declaration.providers);
    const plugins = providers.flatMap((provider, index) =>
      standInFor(provider, (op, input) => this.resultOf({ provider: index, op, input })),
    );
    this.standIns = localHarness(plugins, timeoutMs);
    const composed = this.standIns.declaration.composed!.map((one) => {
      const winner = providers[winnerOf(one, providers) ?? providers.length];
      return winner ? { ...winner, name: SET } : one;
    });
    const empty = parts.flatMap(({ declaration }) => declaration.empty ?? []);
    this.declaration = { protocol: 1, providers, composed, empty };
    this.noise = parts.find(({ noise }) => noise !== undefined)?.noise;
  }

  ask(request: Request, askProvider: Harness["ask"]): Promise<Reply> | Reply {
    const { providers, composed } = this.declaration;
    if (request.provider < providers.length) return askProvider(request);
    const place = request.provider - providers.length;
    const winner = winnerOf(composed![place]!, providers);
    if (winner !== undefined) return askProvider({ ...request, provider: winner });
    return withAnswers(askProvider, (answerTo) => {
      this.answerTo = answerTo;
      return this.standIns.ask({ ...request, provider: this.standIns.declaration.providers.length + place }) as Reply;
    });
  }

  private resultOf<Result>(request: Request): Result {
    const reply = this.answerTo!(request);
    if ("error" in reply) throw new Error(reply.error);
    return reply.result as Result;
  }
}

/** What several harnesses declare, as one set in their order. */
export function joinedDeclaration(parts: readonly Declaring[], timeoutMs: number): Declaring {
  return new JoinedSet(parts, timeoutMs);
}

/** Several harnesses, as one set in their order. */
export function joinedHarness(parts: readonly Harness[], timeoutMs: number): Harness {
  const set = new JoinedSet(parts, timeoutMs);
  const places = parts.flatMap((part) => part.declaration.providers.map((_, provider) => ({ part, provider })));

  function askProvider(request: Request): Promise<Reply> | Reply {
    const { part, provider } = places[request.provider]!;
    return part.ask({ ...request, provider });
  }

  return {
    declaration: set.declaration,
    noise: set.noise,
    ask: (request) => set.ask(request, askProvider),
    close: () => parts.forEach((part) => part.close()),
  };
}

function winnerOf({ kind }: Declared, providers: readonly Declared[]): number | undefined {
  if (kind !== "pairer" && kind !== "reorderer") return undefined;
  const index = providers.findLastIndex((provider) => provider.kind === kind && !provider.background);
  return index < 0 ? undefined : index;
}

/** A plugin whose mapping or policy passes its calls on to a provider that runs elsewhere. */
export function standInFor(provider: Declared, answer: Answer): Plugin[] {
  const { name, kind, background } = provider;
  if (background) return [];
  if (kind === "mapping") return [{ apiVersion: 1, name, toolMappings: [mappingStandIn(provider, answer)] }];
  if (kind !== "policy") return [];
  const policy: ControlPolicy = { decide: (request) => answer<Decision | null>("decide", { request }) ?? undefined };
  return [{ apiVersion: 1, name, controlPolicies: [policy] }];
}

function mappingStandIn({ host, tools, hostOnly, profiles, resultToClaude }: Declared, answer: Answer): ToolMapping {
  const translator = (direction: Direction) => (call: ToolCall, context?: MappingContext) =>
    answer<Translation>(direction, { call, context });
  const mapping: ToolMapping = {
    host: host!,
    tools: tools!,
    hostOnly,
    profiles,
    toHost: translator("toHost"),
    toClaude: translator("toClaude"),
  };
  if (resultToClaude)
    mapping.resultToClaude = (call, result, context) => answer("resultToClaude", { call, result, context });
  return mapping;
}
