import { Command, CommanderError, Option } from "commander";
import { AGENTS } from "../agents";
import type { JsonObject } from "../json/record";
import { logsOf, namedBy, projectsAround, readList } from "../setup/guarded-projects";
import { isData } from "../sources/is-data";
import { causeOf } from "../text/cause";
import { STDIN_IS_LATE } from "./hook-deadline";
import { answerToFailure } from "./hook-failure";
import { parseEvent, receiveInput, STDERR, STDOUT, write } from "./hook-io";
import { judge, SILENCE, type HookFlags } from "./hook-judge";
import { logEvent } from "./hook-log";
import type { Answer } from "../sources/hook-verdict";
import { pluginOption } from "./options";
import { policyOption } from "./policy-option";

export { warmUp } from "./hook-warm-up";

/** How a run of the hook ended. */
export interface HookOutcome {
  exitCode: number;
  /** Whether an event came. A run without one has used too little of the code to be worth keeping. */
  hasEvent?: boolean;
}

/** What the gate of `install` passes, in place of policies, plugins and a log. */
interface GateFlags {
  /** The file of guarded projects. */
  installed?: string;
  session?: string;
  job?: "judge" | "log";
}

/** The command's flags and help. {@link runHook} runs it. */
export function define(command: Command): void {
  const agents = AGENTS.filter(({ hasHook }) => hasHook).map(({ name }) => name);
  command
    .description("run as an agent's hook: judge each tool call, and log any event")
    .addOption(policyOption())
    .option("--log <file>", "append each event to this file, with a timestamp and any decision")
    .option("--from <dialect>", `the agent: ${agents.sort().join(", ")} or a plugin's (default: told from the event)`)
    .addOption(pluginOption())
    .addOption(new Option("--installed <list>").hideHelp())
    .addOption(new Option("--session <dir>").hideHelp())
    .addOption(new Option("--job <job>").hideHelp())
    .addHelpText(
      "after",
      "\nExample:\n  head -n 3 examples/denied.hooks.jsonl | tail -n 1 | toolpact hook --policy examples/policy.json",
    );
}

/** `toolpact hook`. It has its own entry point, because its exit codes are the host's and not those of other commands. */
export async function runHook(args: string[]): Promise<HookOutcome> {
  const command = new Command("toolpact hook").exitOverride().configureOutput({ outputError() {} });
  define(command);
  let wrongUse: unknown;
  try {
    command.parse(args, { from: "user" });
    if (args.length === 0) throw new Error("give --policy FILE, --log FILE or both");
  } catch (error) {
    const hasShownHelp = error instanceof CommanderError && error.exitCode === 0;
    if (hasShownHelp) return { exitCode: 0 };
    wrongUse = error;
  }
  const { installed, session = ".", job, ...flags } = command.opts<HookFlags & GateFlags>();
  // A flag that is not understood may be a misspelt --policy.
  let onlyLogs =
    args.some((arg) => /^--log(=|$)/.test(arg)) &&
    args.every((arg) => !arg.startsWith("-") || /^--(log|from)(=|$)/.test(arg));
  let logs = flags.log === undefined ? [] : [flags.log];
  if (installed !== undefined) {
    onlyLogs = job === "log";
    try {
      const projects = projectsAround(readList(installed), session, flags.from);
      flags.plugin = namedBy(projects, "plugins");
      flags.policy = namedBy(projects, "policies");
      flags.gate = { list: installed, session, projects };
      logs = logsOf(projects);
      onlyLogs ||= projects.length === 0;
    } catch (error) {
      wrongUse = error;
    }
  }
  const { line, ...answer } = await answerStdin(flags, !onlyLogs, wrongUse);
  write(STDOUT, answer.reply.stdout);
  write(STDERR, answer.reply.stderr);
  // The event is logged last, so that its line can hold the decision.
  if (line) for (const file of logs) logEvent(file, line, answer, installed !== undefined);
  return { exitCode: answer.reply.exitCode ?? 0, hasEvent: line !== undefined };
}

async function answerStdin(
  flags: HookFlags,
  guards: boolean,
  wrongUse: unknown,
): Promise<Answer & { line: JsonObject | undefined }> {
  let line: JsonObject | undefined;
  let isLate = false;
  try {
    if (wrongUse && (require("node:tty") as typeof import("node:tty")).isatty(0)) throw wrongUse;
    const input = await receiveInput();
    isLate = input.isLate;
    const text = input.text();
    // An event that is whole though stdin is open still tells which host waits, and whether for a decision.
    line = parseEvent(text);
    if (isLate) throw new Error(STDIN_IS_LATE);
    if (wrongUse) throw wrongUse;
    if (!guards) return { ...SILENCE, line };
    if ([...(flags.plugin ?? []), ...(flags.policy ?? [])].every(isData))
      return { ...(await judge(line, flags)), line };
    const { judgeInChild } = require("./hook-parent") as typeof import("./hook-parent");
    return { ...(await judgeInChild(text, line, flags)), line };
  } catch (error) {
    const message = isLate ? STDIN_IS_LATE : causeOf(error);
    return { ...answerToFailure(message, { guards, line, plugins: [], from: flags.from }), line };
  }
}
