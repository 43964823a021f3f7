import { Command, CommanderError } from "commander";
import { causeOf, codeOf } from "../text/cause";
import { InputError } from "../text/input-error";
import { warn } from "./output";

/** What each command's file exports. */
export interface CommandModule {
  define(command: Command): void;
}

// Each command is loaded when it is asked for, so that none waits for another's imports.
const COMMANDS: Record<string, { group: string; load(): CommandModule }> = {
  init: { group: "Plugins:", load: () => require("./init") },
  conform: { group: "Plugins:", load: () => require("./conform") },
  map: { group: "Plugins:", load: () => require("./map") },
  install: { group: "Guarding:", load: () => require("./install") },
  doctor: { group: "Guarding:", load: () => require("./doctor") },
  decide: { group: "Guarding:", load: () => require("./decide") },
  hook: { group: "Guarding:", load: () => require("./hook") },
  pairs: { group: "Sessions:", load: () => require("./pairs") },
  timeline: { group: "Sessions:", load: () => require("./timeline") },
  check: { group: "Sessions:", load: () => require("./check") },
  repair: { group: "Sessions:", load: () => require("./repair") },
  convert: { group: "Sessions:", load: () => require("./convert") },
};

/** The commands whose exit code is a verdict on all of the input, so that they go on when nobody reads any more. */
const JUDGES = ["check", "conform", "doctor", "repair"];

/** Runs the command line. Exit 0: all is well. 1: a check failed. 2: wrong use or unreadable input. */
export async function run(args: string[]): Promise<void> {
  process.stdout.on("error", (error) => {
    // A reader such as `head` closes the pipe once it has enough, and that is no fault.
    const isClosed = codeOf(error) === "EPIPE";
    if (isClosed && JUDGES.includes(args[0]!)) return;
    if (!isClosed) warn(`stdout: ${causeOf(error)}`);
    process.exit(isClosed ? process.exitCode : 2);
  });
  // With `2>&1 | head`, stderr is closed too, and there is nowhere left to say so.
  process.stderr.on("error", () => {});
  const program = new Command("toolpact")
    .description("Translate, judge, pair and order the tool calls of AI coding agents.")
    .version((require("../../package.json") as { version: string }).version)
    .addHelpText("after", "\nExample:\n  toolpact conform")
    .commandsGroup("Help:")
    .helpCommand(true)
    .showHelpAfterError("Add --help for the usage.")
    .exitOverride();
  const names = Object.hasOwn(COMMANDS, args[0] ?? "") ? [args[0]!] : Object.keys(COMMANDS);
  try {
    for (const name of names) {
      const { group, load } = COMMANDS[name]!;
      load().define(program.command(name).helpGroup(group));
    }
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError))
      warn(InputError.is(error) ? error.message : `unexpected error: ${causeOf(error)}`);
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
  }
}
