import { Command, CommanderError } from "commander";
import { writeSync } from "node:fs";
import { createToolpact } from "../container/create-toolpact";
import { builtInNames } from "../container/packs";
import type { Plugin } from "../container/plugin";
import { appendEvent } from "../io/append-event";
import { parseDocument } from "../io/json-document";
import { TextSource } from "../io/text-source";
import { isRecord, type JsonObject } from "../json/record";
import type { Decision } from "../policy/control-policy";
import { resolvePlugin } from "../sources/resolve-plugin";
import { causeOf } from "../text/cause";
import { InputError } from "../text/input-error";
import { printableLines } from "../text/printable";
import { answerTo, requestOf } from "./hook-verdict";
import { loadPlugins, pluginOption } from "./options";
import { policyOption, withPolicies } from "./policy-option";

// Hosts block on exit code 2, and most go on after any other. So what would be wrong use elsewhere must block here if
// it keeps a policy from deciding, and must not block otherwise.
const BLOCK = 2;
const NOTICE = 1;
const STDOUT = 1;
const STDERR = 2;

interface Flags {
  policy?: string[];
  plugin?: string[];
  log?: string;
  from?: string;
}

/** How a run of the hook ended. */
export interface HookOutcome {
  exitCode: number;
  /** Whether a policy was asked about a call. */
  hasJudged?: boolean;
}

/** The command's flags and help. {@link prepareHook} runs it. */
export function define(command: Command): void {
  command
    .description("run as an agent's hook: judge each tool call, and log any event")
    .addOption(policyOption())
    .option("--log <file>", "append each event to this file, with a timestamp and any decision")
    .option("--from <dialect>", "read the event in this dialect (default: told from the event)")
    .addOption(pluginOption())
    .addHelpText(
      "after",
      "\nExample:\n  head -n 3 examples/denied.hooks.jsonl | tail -n 1 | toolpact hook --policy examples/policy.json",
    );
}

/** `toolpact hook`. It has its own entry point, because its exit codes are the host's and not those of other commands. */
export function prepareHook(args: string[]): { loadsCode: boolean; run(): Promise<HookOutcome> } {
  const command = new Command("toolpact hook").exitOverride().configureOutput({ outputError() {} });
  define(command);
  let wrongUse: unknown;
  try {
    command.parse(args, { from: "user" });
    if (args.length === 0) throw new Error("give --policy FILE, --log FILE or both");
  } catch (error) {
    const hasShownHelp = error instanceof CommanderError && error.exitCode === 0;
    if (hasShownHelp) return { loadsCode: false, run: () => Promise.resolve({ exitCode: 0 }) };
    wrongUse = error;
  }
  const flags = command.opts<Flags>();
  // A flag that is not understood may be a misspelt --policy.
  const onlyLogs =
    args.some((arg) => /^--log(=|$)/.test(arg)) &&
    args.every((arg) => !arg.startsWith("-") || /^--(log|from)(=|$)/.test(arg));
  return {
    loadsCode: ![...(flags.plugin ?? []), ...(flags.policy ?? [])].every(isData),
    run: () => run(flags, !onlyLogs, wrongUse),
  };
}

/** Whether a plugin is a built-in pack or a JSON file, and so has no code. */
function isData(specifier: string): boolean {
  if (builtInNames().includes(specifier)) return true;
  try {
    return resolvePlugin(specifier, process.cwd()).endsWith(".json");
  } catch {
    // Loading it says what is wrong.
    return false;
  }
}

async function run(flags: Flags, guards: boolean, wrongUse: unknown): Promise<HookOutcome> {
  let line: JsonObject | undefined;
  let plugins: Plugin[] = [];
  let decision: Decision | undefined;

  function fail(problem: unknown): number {
    const message = causeOf(problem);
    say(message);
    if (!guards || !mayStartCall(line, plugins, flags.from)) return NOTICE;
    decision = { behavior: "deny", message, rule: "hook-failed" };
    return BLOCK;
  }
  // The event is logged last, however the run ends, so that its line can hold the decision.
  function logEvent(): void {
    if (line && flags.log !== undefined) log(flags.log, line, decision);
  }
  // A plugin that exits, crashes or waits for ever must block too.
  function onEarlyExit(): void {
    process.exitCode = fail(new Error("a policy ended the hook before it had decided"));
    logEvent();
  }
  process.once("exit", onEarlyExit);
  process.once("uncaughtException", (error) => {
    say(causeOf(error));
    process.exit();
  });
  // What a plugin prints must not be taken for the reply, or spoil it.
  Object.defineProperty(process, "stdout", { get: () => process.stderr });

  try {
    if (wrongUse && (require("node:tty") as typeof import("node:tty")).isatty(0)) throw wrongUse;
    line = readEvent();
    if (wrongUse) throw wrongUse;
    if (!guards) return { exitCode: 0 };
    plugins = await loadPlugins(flags.plugin);
    if (flags.log !== undefined && !flags.policy && givesDialectsOnly(plugins)) return { exitCode: 0 };

    const answer = answerTo(line, await withPolicies(plugins, flags.policy), flags.from);
    decision = answer?.decision;
    const reply = answer?.reply;
    write(STDOUT, reply?.stdout);
    write(STDERR, reply?.stderr);
    return { exitCode: reply?.exitCode ?? 0, hasJudged: reply !== undefined };
  } catch (error) {
    return { exitCode: fail(error) };
  } finally {
    process.off("exit", onEarlyExit);
    logEvent();
  }
}

function givesDialectsOnly(plugins: readonly Plugin[]): boolean {
  const givesPolicy = plugins.some(({ controlPolicies }) => controlPolicies?.length);
  return !givesPolicy && plugins.some(({ eventDialects }) => eventDialects?.length);
}

/** After a failure, only an event that is seen to need no decision goes unblocked. Blocking another can trap the agent. */
function mayStartCall(line: JsonObject | undefined, plugins: Plugin[], from: string | undefined): boolean {
  if (!line) return true;
  try {
    const { dialects } = createToolpact({ plugins });
    const known = dialects.find(({ name }) => name === from);
    return requestOf(line, dialects, known?.name).asks !== "nothing";
  } catch {
    // The plugins are at fault, so the built-in dialects are asked alone.
    return plugins.length === 0 || mayStartCall(line, [], undefined) || from !== undefined;
  }
}

function readEvent(): JsonObject {
  const text = new TextSource("-").text();
  let event: unknown;
  try {
    // No limit on nesting here: a tool's deeply nested output is no reason to block.
    event = JSON.parse(text);
  } catch {
    event = parseDocument(text, "stdin");
  }
  if (!isRecord(event)) throw new InputError("stdin", "a hook event must be a JSON object");
  if (Object.keys(event).length === 0) throw new InputError("stdin", "the event is empty");
  return event;
}

function log(file: string, event: JsonObject, decision: Decision | undefined): void {
  try {
    appendEvent(file, { ...event, toolpact_decision: decision });
  } catch (error) {
    say(`warning: ${file}: the event was not logged: ${causeOf(error)}`);
  }
}

function say(message: string): void {
  write(STDERR, `toolpact hook: ${printableLines(message)}\n`);
}

/** Straight to the descriptor: the first use of a stream costs milliseconds, and the process exits right after. */
function write(descriptor: number, text = ""): void {
  const bytes = Buffer.from(text);
  let written = 0;
  while (written < bytes.length) written += writeSync(descriptor, bytes, written);
}
