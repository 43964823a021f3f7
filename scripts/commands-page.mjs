// The command reference. Arguments, flags and examples come from the commands' own definitions, as their help does.
import { Command } from "commander";
import { execFileSync } from "node:child_process";

const ALL_READ = { 0: "The input was read", 2: "A file can't be read" };

/** What a command's help does not say: the page that explains it, and the meaning of each exit code. */
const NOTES = {
  check: {
    page: "../guides/mend-a-history.md",
    exits: { 0: "No error was found, though there may be warnings", 1: "A history has an error", 2: ALL_READ[2] },
  },
  conform: {
    page: "../guides/check-plugins.md",
    exits: {
      0: "The plugins conform, though there may be warnings",
      1: "A case failed, or nothing was checked",
      2: "A plugin can't be loaded, or the runner itself failed",
    },
  },
  convert: {
    page: "../guides/move-a-session.md",
    exits: {
      0: "The new session was written",
      1: "The source can't be repaired, or has no message, so nothing was written",
      2: "A file can't be read or written, or the target is unknown",
    },
  },
  decide: {
    page: "../guides/write-a-policy.md",
    exits: { 0: "Every call was judged, whatever the decisions", 2: "A file can't be read, or a line is no request" },
  },
  doctor: {
    page: "doctor.md",
    exits: { 0: "Each agent is guarded", 1: "One is not, or none is on the PATH", 2: "An agent's name is unknown" },
  },
  hook: {
    page: "../guides/guard-an-agent.md",
    exits: {
      0: "The reply is on stdout, or there is nothing to say",
      1: "The hook failed where no call had to be judged, so nothing is blocked",
      2: "The call is blocked, because the hook failed or the agent takes a deny as this code",
    },
  },
  init: {
    page: "../reference/plugins.md",
    exits: { 0: "The package was written", 2: "A file exists already, or the MCP server did not answer" },
  },
  install: {
    page: "install.md",
    exits: {
      0: "The files are in place, or were taken away",
      2: "A policy or a settings file was refused, so nothing was written",
    },
  },
  map: {
    page: "../reference/hosts.md",
    exits: { 0: "Every line was answered, even if as `unsupported`", 2: "A line is no call" },
  },
  pairs: { page: "../guides/see-a-session.md", exits: ALL_READ },
  repair: {
    page: "../guides/mend-a-history.md",
    exits: { 0: "No error remains", 1: "An error remains", 2: "A file can't be read or written" },
  },
  timeline: {
    page: "../guides/see-a-session.md",
    exits: { ...ALL_READ, 2: "A file can't be read or written, or the page would be too large" },
  },
};

/** The text of docs/reference/commands.md. */
export async function commandsPage() {
  const commands = await Promise.all(commandNames().map(definitionOf));
  const rows = commands.map(
    (command) => `| [\`${command.name()}\`](#${command.name()}) | ${cell(command.description())} |`,
  );
  return `---
title: Commands
order: 1
---

<!-- Generated from src/cli/ by \`npm run generate\`. -->

# Commands

\`toolpact COMMAND --help\` prints the same flags. The examples use the files in a clone's \`examples/\` folder. Wrong use,
such as an unknown flag, exits 2; only \`hook\` has its own rule.

| Command | What it does |
|---|---|
${rows.join("\n")}

## Output files

A file is written whole or not at all, through any link. It keeps its mode, and a new one is no more readable than the
inputs. Ctrl-C or a full disk leaves no temporary file; \`kill -9\` may leave a hidden \`.tmp\`.

| The output is | What happens |
|---|---|
| An input, without \`--in-place\`, or a file that changes meanwhile | Refused, with exit 2 |
| Empty, the same already, or an earlier page, report or baseline | Replaced |
| Any other file | \`repair\` and \`--save-failures\` keep it as \`FILE.bak\`, and say so. The rest refuse |
| \`-\`, \`/dev/stdout\`, \`/dev/fd/N\`, a pipe or a device | Added to |

${commands.map(section).join("\n")}`;
}

function commandNames() {
  const help = execFileSync(process.execPath, ["dist/cli/bin.js", "--help"], { encoding: "utf8" });
  return help.match(/(?<=^ {2})[a-z]+(?= \[options\])/gm);
}

async function definitionOf(name) {
  const command = new Command("toolpact").command(name);
  const { define } = await import(`../dist/cli/${name}.js`);
  define(command);
  return command;
}

function section(command) {
  const notes = NOTES[command.name()];
  if (!notes) throw new Error(`scripts/commands-page.mjs: add the exit codes of "${command.name()}" to NOTES`);
  const help = command.createHelp();
  const inputs = [
    ...command.registeredArguments.map((argument) => [argument.name(), help.argumentDescription(argument)]),
    ...command.options.filter(({ hidden }) => !hidden).map((option) => [option.flags, help.optionDescription(option)]),
  ];
  return `## ${command.name()}

\`${help.commandUsage(command)}\` ([more about it](${notes.page}))

    ${exampleOf(command)}

| Argument or flag | Meaning |
|---|---|
${inputs.map(([name, meaning]) => `| \`${name}\` | ${cell(meaning)} |`).join("\n")}

${Object.entries(notes.exits)
  .map(([code, meaning]) => `- Exit ${code}: ${meaning}.`)
  .join("\n")}
`;
}

/** Commander keeps the text after the help only as a listener, so the help is printed to get it. */
function exampleOf(command) {
  let help = "";
  command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
  return /Example:\n +(.*)/.exec(help)[1];
}

/** A help text as a table cell: it starts with a capital, and none of its characters is taken for Markdown. */
function cell(text) {
  const escaped = text.replace(/[|*<@]/g, "\\$&");
  return escaped[0].toUpperCase() + escaped.slice(1);
}
