// The command reference. Arguments, flags and examples come from the commands' own definitions, as their help does.
import { Command } from "commander";
import { execFileSync } from "node:child_process";

/** What a command's help does not say: the page that explains it, and when it exits with another code than 0. */
const NOTES = {
  check: {
    page: "../guides/mend-a-history.md",
    exits: "It exits 1 if a history has an error, and 2 if a file can't be read.",
  },
  conform: {
    page: "../guides/check-plugins.md",
    exits:
      "It exits 1 if a case failed or nothing was checked, and 2 if a plugin can't be loaded or the runner failed.",
  },
  convert: {
    page: "../guides/move-a-session.md",
    exits: "It exits 1 if the source can't be repaired or has no message, and 2 if a file can't be read or written.",
  },
  decide: {
    page: "../guides/write-a-policy.md",
    exits: "It exits 0 whatever it decides, and 2 if its input can't be read.",
  },
  doctor: { page: "doctor.md", exits: "It exits 1 if an agent is not guarded, or none is on the PATH." },
  hook: {
    page: "hook.md",
    exits: "It exits 2 to block a call, and 1 if it [failed](hook.md#when-the-hook-fails) with no call to judge.",
  },
  init: { page: "plugins.md", exits: "It exits 2 if a file exists already, or the MCP server did not answer." },
  install: {
    page: "../guides/guard-an-agent.md",
    exits: "It exits 2, and writes nothing, if it refuses a policy or a settings file.",
  },
  map: { page: "hosts.md", exits: "It exits 0 even for an `unsupported` call, and 2 if a line is no call." },
  pairs: {
    page: "../guides/see-a-session.md",
    exits: "It exits 2 if a file can't be read, or a folder has no session.",
  },
  repair: {
    page: "../guides/mend-a-history.md",
    exits: "It exits 1 if an error remains, and 2 if a file can't be read or written.",
  },
  timeline: {
    page: "../guides/see-a-session.md",
    exits: "It exits 2 if a file can't be read or written, or the page would be too large.",
  },
};

/** The text of docs/reference/commands.md. */
export async function commandsPage() {
  const commands = await Promise.all(commandNames().map(definitionOf));
  const shared = sharedFlags(commands);
  const overview = commands.map(
    (command) => `- [\`${command.name()}\`](#${command.name()}): ${cell(command.description())}.`,
  );
  return `---
title: Commands
order: 1
---

<!-- Generated from src/cli/ by \`npm run generate\`. -->

# Commands

\`toolpact COMMAND --help\` prints a command's flags. Wrong use, such as an unknown flag, exits 2; only \`hook\` has its own rule.

${overview.join("\n")}

${commands.map((command) => section(command, shared)).join("\n")}
## Shared flags

${flagTable([...shared])}

## Output files

A file is written whole or not at all, through any link. It keeps its mode, and a new one is no more readable than the
inputs. Ctrl-C or a full disk leaves no temporary file; \`kill -9\` may leave a hidden \`.tmp\`.

| The output is | What happens |
|---|---|
| An input, without \`--in-place\`, or a file that changes meanwhile | Refused, with exit 2 |
| Empty, the same already, or an earlier page, report or baseline | Replaced |
| Any other file | \`repair\` and \`--save-failures\` keep it as \`FILE.bak\`, and say so. The rest refuse |
| \`-\`, \`/dev/stdout\`, \`/dev/fd/N\`, a pipe or a device | Added to |
`;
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

/** A command's flags, each as its spelling and its meaning. */
function flagsOf(command) {
  const help = command.createHelp();
  return command.options.filter(({ hidden }) => !hidden).map((one) => [one.flags, help.optionDescription(one)]);
}

/** The flags that several commands have, and all with the same meaning. The page explains each of them once. */
function sharedFlags(commands) {
  const meanings = new Map();
  for (const [name, meaning] of commands.flatMap(flagsOf)) meanings.set(name, [...(meanings.get(name) ?? []), meaning]);
  const shared = [...meanings].filter(([, all]) => all.length > 1 && new Set(all).size === 1);
  return new Map(shared.map(([name, [meaning]]) => [name, meaning]));
}

function flagTable(inputs) {
  const rows = inputs.map(([name, meaning]) => `| \`${name}\` | ${cell(meaning)} |`);
  return ["| Argument or flag | Meaning |", "|---|---|", ...rows].join("\n");
}

function section(command, shared) {
  const notes = NOTES[command.name()];
  if (!notes) throw new Error(`scripts/commands-page.mjs: add the exit codes of "${command.name()}" to NOTES`);
  const help = command.createHelp();
  const operands = command.registeredArguments.map((one) => [one.name(), help.argumentDescription(one)]);
  const flags = flagsOf(command);
  const sharedNames = flags.filter(([name]) => shared.has(name)).map(([name]) => `\`${name.split(" ")[0]}\``);
  const alsoTakes = sharedNames.length > 0 ? `[Shared flags](#shared-flags): ${sharedNames.join(", ")}.\n\n` : "";
  return `## ${command.name()}

\`${help.commandUsage(command)}\` ([more about it](${notes.page}))

    ${exampleOf(command)}

${flagTable([...operands, ...flags.filter(([name]) => !shared.has(name))])}

${alsoTakes}${notes.exits}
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
