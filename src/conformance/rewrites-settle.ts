import { sameJson } from "../json/difference";
import { isRecord } from "../json/record";
import { shown } from "../json/schema";
import { combinePolicies, type NamedPolicy } from "../policy/combine-policies";
import type { Decision, ToolRequest } from "../policy/control-policy";
import { CaseFailed, CaseSkipped, type Ask } from "./case";
import type { Declared, Request } from "./harness/protocol";
import { withAnswers } from "./harness/with-answers";
import { CWD } from "./laws/everyday-requests";
import { lawOver, type Law } from "./laws/law";
import { samplesOf } from "./laws/samples";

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

const COMMANDS = [
  ...["ls", "ls -la", "pwd", "cat README.md", "echo hello", "grep -r todo src", "find . -name '*.ts'", "mkdir out"],
  ...["git status", "git diff", "git log", "git commit -m fix", "git push", "git push --force", "git pull"],
  ...["npm test", "npm install", "npm run build", "npx tsc", "pnpm install", "yarn install", "node index.js"],
  ...["python main.py", "pip install requests", "pytest", "make", "cargo test", "go test ./...", "docker ps"],
  ...["rm a.txt", "rm -rf build", "curl https://example.com/"],
];
const EVERYDAY_CALLS: ToolRequest[] = [
  ...COMMANDS.map((command) => ({ tool_name: "Bash", input: { command } })),
  { tool_name: "Bash", input: { command: "npm test", timeout: 600_000 } },
  { tool_name: "Read", input: { file_path: "/repo/src/a.ts" } },
  { tool_name: "Write", input: { file_path: "/repo/src/a.ts", content: "text\n" } },
  { tool_name: "Edit", input: { file_path: "/repo/src/a.ts", old_string: "a", new_string: "b" } },
  { tool_name: "Grep", input: { pattern: "todo", path: "/repo" } },
  { tool_name: "Glob", input: { pattern: "**/*.ts" } },
  { tool_name: "WebFetch", input: { url: "http://example.com/", prompt: "Summarise it." } },
  { tool_name: "WebSearch", input: { query: "tsyringe" } },
  { tool_name: "Agent", input: { description: "Look", prompt: "Find the tests." } },
  { tool_name: "mcp__github__list_issues", input: { repo: "a/b" } },
];

/** The combined policy denies a call whose rewrites never come to rest, although none of its policies does. */
export function rewritesSettleLaw(members: readonly Member[]): Law {
  const examples = members.flatMap(({ declared }) =>
    ["decide", "matchingRules"].flatMap((op) => samplesOf(declared, op, "request")),
  ) as unknown as ToolRequest[];
  const requests = [...EVERYDAY_CALLS.map((call) => ({ ...call, cwd: CWD })), ...examples];
  return lawOver(
    requests.map((request) => ({ request })),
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
