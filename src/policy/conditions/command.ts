import { lazily, listOf, memoized, obtain } from "../../json/record";
import { compileWildcard } from "../../text/wildcard";
import type { Action, CommandForms } from "../action";
import { compileRedirected } from "../shell/redirections";
import { compileStages, matchesStages, type InvocationMatcher } from "../shell/stages";
import { parseShell } from "../shell/syntax";
import { byName, type Vocabulary } from "../vocabulary";
import { coversPatterns, type RuleCondition } from "./condition";
import { compileWithOptionValues } from "./option-values";

type ActionMatcher = (action: Action) => boolean;

/** A pattern's first word and its second, as far as they are plain. */
const FIRST_WORDS = /^([\w.-]+)(?: ([\w-]+))?(?= |$)/;
const OPERATOR = /[;&|\n]/;
const REDIRECTION = /[<>]/;

/** A command that a shell runs. */
export const commandCondition: RuleCondition = {
  field: "command",
  compile({ written, isAllow, vocabulary }) {
    const matcher = lazily(() => compileCommands(listOf(written.command), isAllow, vocabulary));
    return (_, action) => (action.command ?? action.pipeline) !== undefined && matcher()(action);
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

/** The first word of each spelling of a command. One of them is its program, under the name that stands for it. */
const firstWordsOf = memoized(({ any }: CommandForms) => [...new Set(any.map((text) => text.split(" ", 1)[0]!))]);

/** Most patterns of a deny or an ask are about one program, so they are compiled and tried only when that is run. */
function compileCommands(patterns: readonly string[], isAllow: boolean, vocabulary: Vocabulary): ActionMatcher {
  const all: (() => ActionMatcher)[] = [];
  const forAnyProgram: typeof all = [];
  const byProgram = new Map<string, typeof all>();
  for (const pattern of patterns) {
    const matcher = lazily(() => compileCommand(pattern, isAllow, vocabulary));
    all.push(matcher);
    const isOfOneCommand = !isAllow && !OPERATOR.test(pattern) && !REDIRECTION.test(pattern);
    const word = isOfOneCommand ? FIRST_WORDS.exec(spaced(pattern))?.[1] : undefined;
    if (word === undefined) forAnyProgram.push(matcher);
    else
      for (const name of new Set([word, vocabulary.program(word).name]))
        obtain(byProgram, name, () => []).push(matcher);
  }

  function matchesAny(matchers: typeof all | undefined, action: Action): boolean {
    return matchers !== undefined && matchers.some((matcher) => matcher()(action));
  }

  return (action) => {
    const { command } = action;
    // PowerShell ignores case, so a first word tells nothing there.
    if (command?.posixTwin !== undefined) return matchesAny(all, action);
    if (matchesAny(forAnyProgram, action)) return true;
    if (!command || action.isLine) return false;
    return firstWordsOf(command).some((word) => matchesAny(byProgram.get(word), action));
  };
}

/**
 * Compiles a rule's pattern for commands. An allow goes by the text alone. A deny or an ask also matches what a command
 * does: its options in any order and spelling, and a pipeline wherever it stands.
 */
function compileCommand(written: string, isAllow: boolean, vocabulary: Vocabulary): ActionMatcher {
  const pattern = spaced(written);
  const withValues = isAllow
    ? compileWithOptionValues(pattern, vocabulary, (rest) => compileText(rest, true))
    : undefined;
  const matchesText = withValues ?? compileText(pattern, isAllow);
  const spansCommands = OPERATOR.test(written);
  const namesRedirection = REDIRECTION.test(pattern);
  const mayBeRun = compileStart(pattern, vocabulary);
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
    if (namesRedirection && isLine && REDIRECTION.test(command!.any[0]!)) {
      matchesRedirected ??= compileRedirected(pattern, vocabulary);
      if (matchesRedirected(command!.any[0]!)) return true;
    }
    const candidates = spansCommands ? pipeline : command?.invocation && [[command.invocation]];
    if (!candidates) return false;
    // A pattern is parsed only when its program and subcommand are run, so that thousands of rules cost little.
    if (!candidates.some((stage) => stage.some(mayBeRun))) return false;
    stages ??= compileStages(pattern, vocabulary);
    return matchesStages(stages, candidates);
  };
}

/** Whether a command has the program and the subcommand that a pattern starts with. */
function compileStart(pattern: string, vocabulary: Vocabulary): InvocationMatcher {
  const [, firstWord, secondWord = ""] = FIRST_WORDS.exec(pattern) ?? [];
  if (!firstWord) return () => true;
  const { name, facts } = vocabulary.program(firstWord);
  const subcommand = byName(facts.subcommands).get(secondWord)?.names[0];
  if (subcommand) return ({ program, subcommands }) => program === name && subcommands[0] === subcommand;
  // A subcommand that the vocabulary doesn't know is read as an operand.
  if (facts.subcommands && !facts.wraps && /^\w/.test(secondWord))
    return ({ program, subcommands, operands }) =>
      program === name && (subcommands.includes(secondWord) || operands.some(({ value }) => value === secondWord));
  return ({ program }) => program === name;
}
