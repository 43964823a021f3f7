import { listOf } from "../../json/record";
import { compileWildcard } from "../../text/wildcard";
import type { Action, CommandForms } from "../action";
import type { Invocation } from "../shell/invocation";
import { compileRedirected } from "../shell/redirections";
import { compileStages, matchesStages, type InvocationMatcher } from "../shell/stages";
import { parseShell } from "../shell/syntax";
import { byName, type Vocabulary } from "../vocabulary";
import { coversPatterns, type RuleCondition } from "./condition";
import { compileWithOptionValues } from "./option-values";

/** A command that a shell runs. */
export const commandCondition: RuleCondition = {
  field: "command",
  compile({ written, isAllow, vocabulary }) {
    const commands = listOf(written.command).map((pattern) => compileCommand(pattern, isAllow, vocabulary));
    return (_, action) => commands.some((matches) => matches(action));
  },
  patterns: ({ command }) => listOf(command),
  covers: (wide, narrow) =>
    coversPatterns(wide.command, narrow.command, (pattern, text) =>
      compileText(spaced(pattern), false)({ any: [spaced(text)], safe: [], exact: [] }),
    ),
  argumentOf: (tool) => tool.command,
  whyNoMatch({ command, decision }) {
    const isCompound = (pattern: string) => /[;&|(`\n]/.test(pattern) && parseShell(pattern).commands.length > 1;
    if (decision !== "allow" || !listOf(command).every(isCompound)) return undefined;
    return "an allow is matched against one simple command at a time";
  },
  slips({ written: { command, examples }, isAllow, vocabulary }) {
    if (isAllow) return [];
    // An example shows that the author means the longer commands to pass.
    const longerForms = [...listOf(command), ...(examples?.notMatch ?? [])].filter((one) => typeof one === "string");
    return listOf(command)
      .filter((pattern) => isBareSubcommand(pattern, vocabulary))
      .filter((pattern) => !longerForms.some((form) => form !== pattern && form.startsWith(pattern)))
      .map((pattern) => `stops "${pattern}" only when it has no arguments. Did you mean "${pattern} *"?`);
  },
};

/** A program and its subcommands, with no option, file or `*`. A program alone, such as `env`, is often meant so. */
function isBareSubcommand(pattern: string, vocabulary: Vocabulary): boolean {
  const program = /^([a-z][\w-]*)( [a-z][a-z-]*)+$/.exec(pattern)?.[1];
  return program !== undefined && !vocabulary.program(program).facts.files;
}

/** A final `:*` is another spelling of ` *`. */
const spaced = (pattern: string) => pattern.replace(/:\*$/, " *");

/** As Claude Code: `*` is any text, and a final ` *` also matches the bare command if it is the only `*`. */
function compileText(pattern: string, isAllow: boolean): (command: CommandForms) => boolean {
  const wildcard = compileWildcard(pattern);
  const bare = /^([^*]*) \*$/.exec(pattern)?.[1];
  const matches = (text: string) => wildcard(text) || text === bare;
  if (!isAllow) return ({ any }) => any.some(matches);
  return ({ safe, exact }) => safe.some(matches) || exact.includes(pattern);
}

/**
 * Compiles a rule's pattern for commands. An allow goes by the text alone. A deny or an ask also matches what a command
 * does: its options in any order and spelling, and a pipeline wherever it stands.
 */
function compileCommand(written: string, isAllow: boolean, vocabulary: Vocabulary): (action: Action) => boolean {
  const pattern = spaced(written);
  const withValues = isAllow
    ? compileWithOptionValues(pattern, vocabulary, (rest) => compileText(rest, true))
    : undefined;
  const matchesText = withValues ?? compileText(pattern, isAllow);
  const spansCommands = /[;&|\n]/.test(written);
  const [, firstWord, secondWord] = /^([\w.-]+)(?: ([\w-]+))?(?= |$)/.exec(pattern) ?? [];
  const namesRedirection = /[<>]/.test(pattern);
  let matchesRedirected: ((script: string) => boolean) | undefined;
  let stages: InvocationMatcher[] | undefined;

  /** PowerShell ignores case. A program that it starts does not, so a short option such as `-D` keeps its own. */
  function matchesAnyCase(command: CommandForms): boolean {
    const lowered = (text: string) =>
      text.replace(/^\S+|(?<=\s)-\w{3,}|(?<=\s)[^-\s]\S*/g, (word) => word.toLowerCase());
    const { any, safe, exact } = command;
    const forms = { ...command, any: any.map(lowered), safe: safe.map(lowered), exact: exact.map(lowered) };
    // A `*` amid an allow's words may stand for an option's value, which goes by the option's own spelling.
    return isAllow && /\*./.test(pattern) ? matchesText(forms) : compileText(lowered(pattern), isAllow)(forms);
  }

  return ({ command, isLine, pipeline }) => {
    if (command?.posixTwin !== undefined && matchesAnyCase(command)) return true;
    if (command && (spansCommands || !isLine) && matchesText(command)) return true;
    if (isAllow) return false;
    if (namesRedirection && isLine && /[<>]/.test(command!.any[0]!)) {
      matchesRedirected ??= compileRedirected(pattern, vocabulary);
      if (matchesRedirected(command!.any[0]!)) return true;
    }
    const candidates = spansCommands ? pipeline : command?.invocation && [[command.invocation]];
    if (!candidates) return false;
    // A pattern is parsed only when its program and subcommand are run, so that thousands of rules cost little.
    if (firstWord) {
      const { name, facts } = vocabulary.program(firstWord);
      const subcommand = byName(facts.subcommands).get(secondWord ?? "")?.names[0];
      const isRun = (one: Invocation) => one.program === name && (!subcommand || one.subcommands[0] === subcommand);
      if (!candidates.some((stage) => stage.some(isRun))) return false;
    }
    stages ??= compileStages(pattern, vocabulary);
    return matchesStages(stages, candidates);
  };
}
