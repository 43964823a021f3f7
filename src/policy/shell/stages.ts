import { compileWildcard } from "../../text/wildcard";
import type { Vocabulary } from "../vocabulary";
import { readInvocation, type Invocation, type Option } from "./invocation";
import { parseShell, type ShellCommand } from "./syntax";

/** Joins operands. No word can hold it, so `"a b"` is never taken for two words. */
const BREAK = "\0";

export type InvocationMatcher = (command: Invocation) => boolean;

/** The stages of a pattern that is one command or one pipeline. Any other has none, and matches only as text. */
export function compileStages(pattern: string, vocabulary: Vocabulary): InvocationMatcher[] {
  const { commands, pipelines, files } = parseShell(pattern);
  const isPipeline = pipelines.length === 1 && pipelines[0]!.length === commands.length;
  if (commands.length !== 1 && !isPipeline) return [];
  if (files.length > 0 || commands.some(({ assignments, stdin }) => assignments.length + stdin.length > 0)) return [];
  return commands.map(({ words }) => compileInvocation(words, isPipeline, vocabulary));
}

/** The stages must come in order. Others may stand between them, as `tee` does. */
export function matchesStages(
  stages: readonly InvocationMatcher[],
  pipeline: readonly (readonly Invocation[])[],
): boolean {
  let next = 0;
  for (const stage of pipeline) if (stages[next] && stage.some(stages[next]!)) next++;
  return stages.length > 0 && next === stages.length;
}

function compileInvocation(words: ShellCommand["words"], isStage: boolean, vocabulary: Vocabulary): InvocationMatcher {
  const pattern = readInvocation(words, vocabulary);
  const isProgram = compileWildcard(pattern.program);
  // A path in a pattern means that very file, which the text alone can tell.
  if (/[\\/]/.test(words[0]!.value)) return () => false;
  const last = words.at(-1)!;
  const endsInOption = last.value.endsWith("*") && !pattern.operands.includes(last) && words.length > 1;
  const takesMore = isStage || last.value === "*" || (endsInOption && pattern.wrapped.length === 0);
  const matchesOperands = compileOperands(pattern, takesMore);
  const options = pattern.options.map(compileOption);
  const wrapped = pattern.wrapped.length > 0 ? compileInvocation(pattern.wrapped, isStage, vocabulary) : undefined;
  const isBare = !isStage && !wrapped && options.length === 0 && !words.some(({ value }) => value.includes("*"));

  return (command) => {
    const isAnyShell = isStage && pattern.facts.shell && command.facts.shell;
    if (!isAnyShell && !isProgram(command.program)) return false;
    if (isBare && command.options.some(({ isLeading }) => !isLeading)) return false;
    if (!options.every((matches) => command.options.some((option) => matches(option, command)))) return false;
    if (wrapped) return command.wrapped.length > 0 && wrapped(readInvocation(command.wrapped, vocabulary));
    return (takesMore || command.wrapped.length === 0) && matchesOperands(command);
  };
}

function compileOption({ names, value }: Option): (option: Option, command: Invocation) => boolean {
  const isName = names.map(compileWildcard);
  const isValue = value && compileWildcard(value.value);
  return (option, { doubtful }) => {
    if (!isName.some((matches) => option.names.some(matches))) return false;
    const given = option.value ?? [...doubtful].find(([, owner]) => owner === option)?.[0];
    return !isValue || isValue(given?.value ?? "");
  };
}

function compileOperands(pattern: Invocation, takesMore: boolean): InvocationMatcher {
  const wanted = [...pattern.subcommands, ...pattern.operands.map(({ value }) => value)];
  while (takesMore && wanted.at(-1) === "*") wanted.pop();
  const bare = wanted.length > 1 && wanted.at(-1) === "*" ? wanted.slice(0, -1) : wanted;
  const forms = takesMore ? [wanted, [...wanted, "*"]] : [wanted, bare];
  const matchers = forms.map((form) => compileWildcard(form.join(BREAK)));
  const files = pattern.facts.files && pattern.subcommands.length === 0 ? wanted.map(compileWildcard) : [];

  return ({ subcommands, operands, doubtful }) => {
    // The order of files makes no difference, and nor do more of them.
    if (
      files.length > 0 &&
      !pattern.facts.lastFile &&
      files.every((matches) => operands.some(({ value }) => matches(value)))
    )
      return true;
    return [operands, operands.filter((operand) => !doubtful.has(operand))].some((reading) => {
      const given = [...subcommands, ...reading.map(({ value }) => value)].join(BREAK);
      return matchers.some((matches) => matches(given));
    });
  };
}
