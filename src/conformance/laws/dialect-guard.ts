import { composeToolpact, type Toolpact } from "../../container/create-toolpact";
import type { Plugin } from "../../container/plugin";
import { CLAUDE_TOOL_NAMES, claudeTool } from "../../conversation/claude-tools";
import { MCP_PREFIX } from "../../conversation/mcp-name";
import type { EventDialect } from "../../dialects/event-dialect";
import { FAILURE_RULE } from "../../guard/failure";
import { isRecord, listOf, own, type JsonObject } from "../../json/record";
import { shown } from "../../json/schema";
import type { ToolCall } from "../../mapping/tool-mapping";
import { startsCall } from "../../pairing/call-events";
import type { ControlPolicy } from "../../policy/control-policy";
import { isKnownTool } from "../../policy/vocabulary";
import { answerTo, type Answer } from "../../sources/hook-verdict";
import { causeOf } from "../../text/cause";
import { CaseFailed, CaseSkipped, type Ask } from "../case";
import { expectThat } from "../expect";
import { standInFor } from "../harness/joined-harness";
import type { Declared } from "../harness/protocol";
import { withAnswers, type Question } from "../harness/with-answers";
import { actAlike, letsRun, stopsLike } from "./dialect-replies";
import { eventsOf } from "./dialect-samples";
import { lawOver, type Law } from "./law";

const RULE = "conformance";

/** A question to the dialect, or to the provider at that place of the set. */
type Asked = Question & { index?: number };

/** The code of `toolpact hook`, with stand-ins for a dialect and for its host's mappings, which may run in another process. */
class HookRun {
  private readonly toolpact: Toolpact;
  private answerTo!: (question: Asked) => unknown;
  private denied: readonly string[] = [];

  constructor(
    private readonly provider: Declared,
    set: readonly Declared[],
    private readonly ask: Ask,
  ) {
    const { name, host, canAsk } = provider;
    const answer = <Result>(op: string, input: JsonObject, index?: number) =>
      this.answerTo({ op, input, index }) as Result;
    const mappings = set.flatMap((one, index) =>
      one.kind === "mapping" && one.host === host ? standInFor(one, (op, input) => answer(op, input, index)) : [],
    );
    const dialect: EventDialect = {
      name,
      host,
      canAsk,
      recognises: (line) => answer("recognises", { line }),
      toEvents: (line) => answer("toEvents", { line }),
      reply: (decision, line) => answer("reply", { decision: decision ?? null, line }),
    };
    const policy: ControlPolicy = {
      decide: ({ tool_name }) =>
        this.denied.includes(tool_name) ? { behavior: "deny", message: "Not here.", rule: RULE } : undefined,
    };
    const plugin: Plugin = { apiVersion: 1, name, eventDialects: [dialect], controlPolicies: [policy] };
    this.toolpact = composeToolpact({ plugins: [...mappings, plugin] });
  }

  /** The hook's answer to a line, under a rule that denies some of Claude's tools. */
  answer(line: JsonObject, denied: readonly string[]): Promise<Answer | undefined> {
    this.denied = denied;
    return this.run(() => answerTo(line, this.toolpact));
  }

  /** The calls that a line starts, as a policy gets them. */
  async callsOf(line: JsonObject): Promise<ToolCall[]> {
    const { host } = this.provider;
    if (!(await this.ask("recognises", { line }))) return [];
    const calls = (await eventsOf(line, this.ask))
      .filter(startsCall)
      .map(({ tool_name, tool_input }) => ({ name: String(tool_name), input: isRecord(tool_input) ? tool_input : {} }));
    if (host === undefined) return calls;
    return this.run(() => calls.flatMap((call) => this.toolpact.mapping(host).toClaude(call).calls));
  }

  private run<Result>(work: () => Result): Promise<Result> {
    return withAnswers(
      ({ op, input, index }: Asked) => this.ask(op, input, index),
      (answerTo) => {
        this.answerTo = answerTo;
        try {
          return work();
        } catch (error) {
          throw new CaseFailed({ message: `the call can't be judged, whatever the rules say: ${causeOf(error)}` });
        }
      },
    );
  }
}

function isClaudes({ name }: ToolCall): boolean {
  return CLAUDE_TOOL_NAMES.includes(name) || isKnownTool(name) || name.startsWith(MCP_PREFIX);
}

function notClaudes({ name }: ToolCall, { host }: Declared): string {
  const remedy =
    host === undefined
      ? "The dialect has no host: name the mapping that translates its tools."
      : `The mapping of its host "${host}" does not translate it.`;
  return `no rule in Claude's names holds for the tool ${shown(name)}. ${remedy}`;
}

/** The laws that put a dialect's own calls before a policy. `set` has the mappings that its `host` may name. */
export function guardLaws(provider: Declared, set: readonly Declared[], lines: readonly JsonObject[]): Law[] {
  return [
    lawOver([{ lines }], {
      id: "law/dialect/deny-holds",
      description: "the hook blocks its calls by a rule in Claude's names, and not without one",
      requirements: ["DIALECT-7"],
      skip: provider.reply ? undefined : "the dialect has no reply",
      async check(input, ask) {
        const hook = new HookRun(provider, set, ask);
        const all: ToolCall[] = [];
        for (const line of input.lines) {
          const calls = await hook.callsOf(line);
          all.push(...calls);
          for (const { name } of calls.filter(isClaudes)) await checkDeny(hook, line, name);
        }
        if (all.length === 0) throw new CaseSkipped("no example starts a call that a rule can judge");
        // An agent may have a tool of its own beside Claude's, but `bash` is Bash by another name.
        const respelt = all.find(
          (call) => !isClaudes(call) && CLAUDE_TOOL_NAMES.some((name) => name.toLowerCase() === call.name),
        );
        expectThat(all.some(isClaudes) && !respelt, () => notClaudes(respelt ?? all[0]!, provider));
      },
    }),
    lawOver([{ lines }], {
      id: "law/dialect/readable-calls",
      description: "a policy gets each of its calls under a name and with an argument that rules read",
      requirements: ["DIALECT-10"],
      async check(input, ask) {
        const hook = new HookRun(provider, set, ask);
        const calls: ToolCall[] = [];
        for (const line of input.lines) calls.push(...(await hook.callsOf(line)));
        if (calls.length === 0) throw new CaseSkipped("no example starts a call that a rule can judge");
        for (const call of calls) {
          expectThat(isClaudes(call), () => notClaudes(call, provider));
          const [needed] = listOf(own(claudeTool(call.name)?.schema, "required")) as string[];
          expectThat(
            needed === undefined || needed in call.input,
            () => `a policy gets ${call.name} without its "${needed}": ${shown(call.input)}`,
          );
        }
      },
    }),
  ];
}

async function checkDeny(hook: HookRun, line: JsonObject, tool: string): Promise<void> {
  const [free, denied] = [await hook.answer(line, []), await hook.answer(line, [tool])];
  const expectOf = (answer: Answer | undefined, holds: boolean, problem: string) =>
    expectThat(holds, () => `${problem}. The hook's answer to ${shown(line)} is ${shown(answer)}`);
  expectOf(free, free !== undefined && free.decision?.rule !== FAILURE_RULE, "the hook can't judge the call");
  // The guard has rules of its own, such as the one that protects its files.
  if (free!.decision) return;
  expectOf(denied, denied?.decision?.rule === RULE, `a rule that denies ${tool} does not decide the call`);
  expectOf(free, !stopsLike(free!.reply, denied!.reply), "with no rule, the call is blocked");
  const blocks = !actAlike(denied!.reply, free!.reply) && !letsRun(denied!.reply);
  expectOf(denied, blocks, `a rule denies ${tool}, but the reply lets the call run`);
}
