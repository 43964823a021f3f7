import type { Decision, ToolCall } from "../../index";
import { nonEmpty } from "../../json/record";
import { messageOf } from "../../text/decision-message";
import { printable, printableLines, shorten } from "../../text/printable";
import type { PiUi } from "./pi-api";

const NO = "No";
const ONCE = "Yes";
const FOR_SESSION = "Yes, for this session";
const DETAIL_WIDTH = 1000;

/** The argument that says what a tool acts on, under pi's names and under Claude's, which the bridge asks in. */
const SUBJECTS = new Map([
  ["bash", "command"],
  ["powershell", "command"],
  ["read", "path"],
  ["write", "path"],
  ["edit", "path"],
  ["Bash", "command"],
  ["Read", "file_path"],
  ["Write", "file_path"],
  ["Edit", "file_path"],
]);

/** Asks the user about calls in pi's prompt, and remembers what they approved for the session. */
export class Approvals {
  private readonly approved = new Set<string>();
  private lastQuestion: Promise<unknown> = Promise.resolve();

  /** pi shows one prompt at a time, and a script's calls may come together, so each waits for the one before. */
  ask(ui: PiUi, call: ToolCall, decision: Decision, signal?: AbortSignal): Promise<boolean> {
    const answer = this.lastQuestion.then(() => this.askNow(ui, call, decision, signal));
    this.lastQuestion = Promise.allSettled([answer]);
    return answer;
  }

  private async askNow(ui: PiUi, call: ToolCall, decision: Decision, signal?: AbortSignal): Promise<boolean> {
    const scope = JSON.stringify([decision.rule, call.name.toLowerCase(), subjectOf(call) ?? call.input]);
    if (this.approved.has(scope)) return true;
    // pi starts on the first choice, so a stray Enter refuses.
    const choice = await ui.select(questionOf(call, decision), [NO, ONCE, FOR_SESSION], { signal });
    if (choice === FOR_SESSION) this.approved.add(scope);
    return choice === ONCE || choice === FOR_SESSION;
  }
}

function subjectOf({ name, input }: ToolCall): string | undefined {
  const argument = SUBJECTS.get(name);
  return argument === undefined ? undefined : nonEmpty(input[argument]);
}

/** The command or path is never cut short: its end may be what matters. */
function questionOf(call: ToolCall, decision: Decision): string {
  const subject = subjectOf(call);
  const details = Object.entries(call.input)
    .filter(([name]) => subject === undefined || name !== SUBJECTS.get(call.name))
    .map(([name, value]) => `${name}: ${typeof value === "string" ? value : JSON.stringify(value)}`)
    .map((line) => printable(shorten(line, DETAIL_WIDTH)));
  const paragraphs = [
    printable(`Allow ${call.name}?`),
    subject && printableLines(subject).replace(/^/gm, "    "),
    details.join("\n"),
    printableLines(messageOf(decision)),
  ];
  return paragraphs.filter(Boolean).join("\n\n");
}
