import { Command, CommanderError } from "commander";
import { writeSync } from "node:fs";
import { appendEvent } from "../io/append-event";
import { parseDocument } from "../io/json-document";
import { TextSource } from "../io/text-source";
import { isRecord, nonEmpty, type JsonObject } from "../json/record";
import { causeOf } from "../text/cause";
import { InputError } from "../text/input-error";
import { jsonLine, printableLines } from "../text/printable";
import { pluginOption } from "./options";
import { policyOption, toolpactWithPolicies } from "./policy-option";

// Claude Code blocks on exit code 2, and goes on after any other. So what would be wrong use elsewhere must block here
// if it keeps a policy from deciding, and must not block otherwise.
const [BLOCK, NOTICE] = [2, 1];
const GUARDED_EVENT = "PreToolUse";

interface Flags {
  policy?: string[];
  plugin?: string[];
  log?: string;
}

// Straight to the descriptor: the first use of process.stderr costs milliseconds.
const say = (message: string) => writeSync(2, `toolpact hook: ${printableLines(message)}\n`);

/** The command's flags and help. {@link runHook} runs it. */
export function define(command: Command): void {
  command
    .description("run as a Claude Code hook: judge PreToolUse, and log any event")
    .addOption(policyOption())
    .option("--log <file>", "append each event to this file, with a timestamp")
    .addOption(pluginOption())
    .addHelpText(
      "after",
      "\nExample:\n  head -n 3 examples/denied.hooks.jsonl | tail -n 1 | toolpact hook --policy examples/policy.json",
    );
}

/**
 * `toolpact hook`. It has its own entry point, because its exit codes are Claude Code's and not those of the other
 * commands. Resolves to whether it has judged a call.
 */
export async function runHook(args: string[]): Promise<boolean> {
  const command = new Command("toolpact hook").exitOverride().configureOutput({ outputError() {} });
  define(command);
  let problem: unknown;
  try {
    command.parse(args, { from: "user" });
    if (args.length === 0) throw new Error("give --policy FILE, --log FILE or both");
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return false;
    problem = error;
  }
  const flags = command.opts<Flags>();
  // A flag that is not understood may be a misspelt --policy.
  const judges = args.length === 0 || args.some((arg) => arg.startsWith("-") && !/^--log(=|$)/.test(arg));
  let failureCode = judges ? BLOCK : NOTICE;
  try {
    if (problem && (require("node:tty") as typeof import("node:tty")).isatty(0)) throw problem;
    const event = readEvent();
    if (typeof event.hook_event_name === "string" && event.hook_event_name !== GUARDED_EVENT) failureCode = NOTICE;
    if (flags.log !== undefined) log(flags.log, event);
    if (problem) throw problem;
    if (failureCode !== BLOCK) return false;
    await judge(event, flags);
    return true;
  } catch (error) {
    process.exitCode = failureCode;
    say(causeOf(error));
    return false;
  }
}

function readEvent(): JsonObject {
  const text = new TextSource("-").text();
  let event: unknown;
  try {
    event = JSON.parse(text);
  } catch {
    event = parseDocument(text, "stdin");
  }
  if (!isRecord(event)) throw new InputError("stdin", "a hook event must be a JSON object");
  return event;
}

function log(file: string, event: JsonObject): void {
  try {
    appendEvent(file, event);
  } catch (error) {
    say(`warning: ${file}: the event was not logged: ${causeOf(error)}`);
  }
}

async function judge({ hook_event_name, tool_name, tool_input, cwd }: JsonObject, flags: Flags): Promise<void> {
  // A plugin that exits, crashes or waits for ever must block too.
  const unfinished = () => {
    process.exitCode = BLOCK;
    say("a policy ended the hook before it had decided");
  };
  process.once("exit", unfinished);
  process.once("uncaughtException", (error) => (say(causeOf(error)), process.exit(BLOCK)));
  // And what it prints must not be taken for the reply, or spoil it.
  if (flags.plugin || flags.policy?.some((file) => /\.[cm]?[jt]s$/.test(file)))
    process.stdout.write = process.stderr.write.bind(process.stderr);
  try {
    if (hook_event_name !== GUARDED_EVENT || !nonEmpty(tool_name) || !isRecord(tool_input)) {
      throw new InputError("stdin", "the event lacks hook_event_name, tool_name or tool_input");
    }
    const { policy } = await toolpactWithPolicies(flags);
    const decision = policy.decide({
      tool_name: tool_name as string,
      input: tool_input,
      cwd: nonEmpty(cwd) ?? process.cwd(),
    });
    if (!decision) return;
    const { behavior, message = "", rule, updatedInput } = decision;
    const permissionDecisionReason = message.includes(`"${rule}"`) ? message : `${message} (rule: ${rule})`.trim();
    reply(
      jsonLine({
        hookSpecificOutput: {
          hookEventName: GUARDED_EVENT,
          permissionDecision: behavior,
          permissionDecisionReason,
          updatedInput,
        },
      }),
    );
  } finally {
    process.off("exit", unfinished);
  }
}

function reply(line: string): void {
  const bytes = Buffer.from(line);
  for (let written = 0; written < bytes.length;) written += writeSync(1, bytes, written);
}
