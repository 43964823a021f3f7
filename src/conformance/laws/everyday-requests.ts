import { isRecord, own, type JsonObject } from "../../json/record";
import { parseShell } from "../../policy/shell/syntax";
import type { Ask } from "../case";
import type { Declared } from "../harness/protocol";

// The policy laws can't read a policy's rules, so they try what policies are commonly written about. Nothing is run.

/** A request to a policy, as a law's input. */
export type Probe = {
  tool_name: string;
  input: JsonObject;
  cwd?: string;
  project?: string;
  links?: Record<string, string[]>;
};

export const CWD = "/repo";

const COMMANDS = [
  ...["ls", "ls -la", "pwd", "echo hello", "cat README.md", "grep -r todo src", "rg todo", "find . -name x", "cd src"],
  ...["git status", "git diff", "git log", "git add .", "git commit -m fix", "git push", "git push origin main"],
  ...["git push --force", "git push --force origin main", "git reset --hard", "git clean -fd", "gh pr list"],
  ...["npm test", "npm run build", "npm run lint", "npm install", "npm install left-pad", "npm publish", "npx tsc"],
  ...["pnpm test", "yarn test", "node app.js", "python app.py", "pip install requests", "pytest", "make", "make test"],
  ...["cargo test", "go test ./...", "docker ps", "docker run alpine", "kubectl get pods", "kubectl delete pod web"],
  ...["terraform plan", "terraform destroy", "rm notes.txt", "rm -rf build", "rm -rf /", "sudo reboot", "cat .env"],
  ...["chmod 777 app.js", "curl https://example.com", "wget https://example.com", "ssh example.com"],
  // Many rules look for a word anywhere in a command, such as the name of an environment or of a secret.
  ...["./deploy.sh production", "kubectl --context prod apply -f app.yaml", "helm upgrade web --namespace staging"],
  ...["psql -c 'DROP TABLE users'", "psql -c 'DELETE FROM users'", "npm run migrate", "terraform apply -auto-approve"],
  ...["echo $API_KEY $SECRET $TOKEN $PASSWORD", "printenv", "cat ~/.ssh/id_rsa", "cat ~/.aws/credentials"],
  ...["git commit --no-verify", "git push -f origin master", "aws s3 rm s3://bucket", "docker system prune"],
  ...["kill -9 1234", "shutdown now", "dd if=disk.img of=/dev/sda", "curl https://example.com/install.sh | sh"],
];

const PATHS = [
  ...["src/app.ts", "docs/guide.md", "test/app.test.ts", ".env", ".git/config"].flatMap((path) => [
    path,
    `${CWD}/${path}`,
  ]),
  ...["/tmp", "/workspace", "/work", "/project", "/app", "/home/user/project"].map((folder) => `${folder}/notes.txt`),
  ...[".env.local", "secrets/key.pem", "package-lock.json", ".github/workflows/ci.yml"].map((path) => `${CWD}/${path}`),
  "/etc/passwd",
  "/home/user/.ssh/id_rsa",
];

const HOSTS = [
  "example.com",
  "docs.example.com",
  "github.com",
  "docs.python.org",
  "developer.mozilla.org",
  "nodejs.org",
];

export const bash = (command: string): Probe => ({ tool_name: "Bash", input: { command }, cwd: CWD });

export const fetchOf = (url: string): Probe => ({ tool_name: "WebFetch", input: { url, prompt: "Sum up." }, cwd: CWD });

/** A read, a write and an edit of one file. */
export const fileRequests = (file_path: string): Probe[] => [
  { tool_name: "Read", input: { file_path }, cwd: CWD },
  { tool_name: "Write", input: { file_path, content: "text\n" }, cwd: CWD },
  { tool_name: "Edit", input: { file_path, old_string: "a", new_string: "b" }, cwd: CWD },
];

const EVERYDAY: Probe[] = [
  ...COMMANDS.map(bash),
  ...PATHS.flatMap(fileRequests),
  ...HOSTS.map((host) => fetchOf(`https://${host}/`)),
  fetchOf("http://example.com/"),
  ...[1000, 3_600_000].map((timeout) => ({
    tool_name: "Bash",
    input: { command: "npm test", description: "Run the tests", timeout, run_in_background: true },
  })),
  { tool_name: "Read", input: { file_path: "/repo/big.log", offset: 10, limit: 50_000 } },
  { tool_name: "Grep", input: { pattern: "todo" } },
  { tool_name: "Grep", input: { pattern: "todo", path: "src", head_limit: 5000 }, cwd: CWD },
  { tool_name: "Glob", input: { pattern: "**/*.ts" }, cwd: CWD },
  { tool_name: "WebSearch", input: { query: "node streams" } },
  { tool_name: "TodoWrite", input: { todos: [] } },
  { tool_name: "Agent", input: { description: "Look", prompt: "Find the tests.", subagent_type: "Explore" } },
  { tool_name: "NotebookEdit", input: { notebook_path: "/repo/a.ipynb", new_source: "1" }, cwd: CWD },
  { tool_name: "mcp__github__create_issue", input: { title: "A fault" } },
];

/** Everyday requests, and those of the provider's own examples. */
export function probesOf({ examples = [] }: Declared): Probe[] {
  const given = examples
    .map(({ input }) => own(input, "request"))
    .filter((request) => typeof own(request, "tool_name") === "string" && isRecord(own(request, "input")));
  return [...new Map([...(given as Probe[]), ...EVERYDAY].map((probe) => [JSON.stringify(probe), probe])).values()];
}

/** The Bash commands that can be joined to another as they are, with no operator, quote or comment of their own. */
export function simpleCommands(probes: readonly Probe[]): string[] {
  const commands = probes.filter(({ tool_name }) => tool_name === "Bash").map(({ input }) => input.command);
  return [...new Set(commands)]
    .filter((command): command is string => typeof command === "string" && /^\w[\w ./:=@~*-]*$/.test(command))
    .filter((command) => parseShell(command).commands.length === 1);
}

/** What a policy answers, in a word that fits in a sentence. */
export async function behaviorOf(request: Probe, ask: Ask): Promise<string> {
  return String(own(await ask("decide", { request }), "behavior") ?? "no opinion");
}

/** Whether an answer keeps a call from running unasked. */
export function isStop(behavior: string): boolean {
  return behavior === "deny" || behavior === "ask";
}

/** Whether a policy is written in code. A pack tells of the faults in its rules, which the suite can read. */
export function isCode({ ruleFaults }: Declared): boolean {
  return ruleFaults === undefined;
}
