import { Command, CommanderError } from "commander";
import { writeSync } from "node:fs";
import { AGENTS } from "../agents";
import { builtInNames } from "../container/packs";
import type { Plugin } from "../container/plugin";
import type { HookReply } from "../dialects/event-dialect";
import { appendEvent } from "../io/append-event";
import { parseDocument } from "../io/json-document";
import { TextSource } from "../io/text-source";
import { parseExactly } from "../json/exact-numbers";
import { isRecord, type JsonObject } from "../json/record";
import type { Decision } from "../policy/control-policy";
import { resolvePlugin } from "../sources/resolve-plugin";
import { causeOf } from "../text/cause";
import { InputError } from "../text/input-error";
import { answerToFailure, notice } from "./hook-failure";
import { answerTo } from "./hook-verdict";
import { loadPlugins, pluginOption } from "./options";
import { policyOption, withPolicies } from "./policy-option";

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
  const agents = AGENTS.filter(({ hasHook }) => hasHook).map(({ name }) => name);
  command
    .description("run as an agent's hook: judge each tool call, and log any event")
    .addOption(policyOption())
    .option("--log <file>", "append each event to this file, with a timestamp and any decision")
    .option("--from <dialect>", `the agent: ${agents.sort().join(", ")} or a plugin's (default: told from the event)`)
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
    const answer = answerToFailure(causeOf(problem), { guards, line, plugins, from: flags.from });
    decision = answer.decision;
    return send(answer.reply);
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
    return { exitCode: send(answer?.reply ?? {}), hasJudged: answer !== undefined };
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

function readEvent(): JsonObject {
  const text = new TextSource("-").text();
  let event: unknown;
  try {
    // No limit on nesting here: a tool's deeply nested output is no reason to block.
    event = parseExactly(text);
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

/** Writes a reply, and gives its exit code. */
function send({ stdout, stderr, exitCode = 0 }: HookReply): number {
  write(STDOUT, stdout);
  write(STDERR, stderr);
  return exitCode;
}

function say(message: string): void {
  write(STDERR, notice(message));
}

/** Straight to the descriptor: the first use of a stream costs milliseconds, and the process exits right after. */
function write(descriptor: number, text = ""): void {
  const bytes = Buffer.from(text);
  let written = 0;
  while (written < bytes.length) written += writeSync(descriptor, bytes, written);
}
