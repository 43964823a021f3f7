import type { Redirection, SyntaxNode } from "#unbash";
import { shellParser } from "./parser";
import { compileWildcard } from "../../text/wildcard";
import type { Vocabulary } from "../vocabulary";
import { readInvocation } from "./invocation";
import { readWord, type ShellWord } from "./word";

/** A simple command, with its own redirections and those of the groups and loops around it. */
interface Redirected {
  words: ShellWord[];
  redirections: { operator: string; target: string }[];
}

/** The operators that do all that another does, by that other. Each starts with its descriptor. */
const ALSO_MATCHES = new Map([
  ["1>", ["1>>", "1>|", "1&>", "1&>>"]],
  ["1>>", ["1&>>"]],
  ["2>", ["2>>", "2>|", "1&>", "1&>>"]],
  ["0<<", ["0<<-"]],
]);

/**
 * Compiles a deny's or an ask's pattern that names a redirection, such as `cat > *`. It matches a script that has that
 * command, with any further words, and that redirection, however it is spaced or quoted and wherever it stands.
 */
export function compileRedirected(pattern: string, vocabulary: Vocabulary): (script: string) => boolean {
  const [wanted, ...others] = commandsIn(pattern);
  if (!wanted || others.length > 0 || wanted.redirections.length === 0) return () => false;
  const start = wanted.words
    .map(({ value }) => value)
    .join(" ")
    .replace(/ \*$/, "");
  const texts = [start, `${start} *`.trim()].map(compileWildcard);
  const tests = wanted.redirections.map(({ operator, target }) => ({
    operators: [operator, ...(ALSO_MATCHES.get(operator) ?? [])],
    isTarget: compileWildcard(target || "*"),
  }));

  function isCommand(words: readonly ShellWord[]): boolean {
    const { program, wrapped } = readInvocation(words, vocabulary);
    const values = words.map(({ value }) => value);
    const spellings = [values.join(" "), [program, ...values.slice(1)].join(" ")];
    return texts.some((matches) => spellings.some(matches)) || (wrapped.length > 0 && isCommand(wrapped));
  }

  return (script) =>
    commandsIn(script).some(
      ({ words, redirections }) =>
        tests.every(({ operators, isTarget }) =>
          redirections.some(({ operator, target }) => operators.includes(operator) && isTarget(target)),
        ) && isCommand(words),
    );
}

function commandsIn(script: string): Redirected[] {
  const { forEachChild, parse } = shellParser();
  const commands: Redirected[] = [];

  function visit(node: SyntaxNode, outer: Redirected["redirections"]): void {
    const redirections = [...outer, ...("redirects" in node ? node.redirects.map(readRedirection) : [])];
    if (node.type !== "Command") return forEachChild(node, (child) => visit(child, redirections));
    const words = [...(node.name ? [node.name] : []), ...node.args].flatMap((word) => readWord(word).words);
    commands.push({ words, redirections });
    // What a substitution prints goes into its word, and not where the command's output goes.
    forEachChild(node, (child) => visit(child, []));
  }

  try {
    visit(parse(script), []);
  } catch {
    // The script is nested past the depth of the stack, which its own action reports.
  }
  return commands;
}

function readRedirection(node: Redirection): Redirected["redirections"][number] {
  const usual = node.operator.startsWith("<") ? 0 : 1;
  const descriptor = node.descriptor?.type === "FileDescriptor" ? node.descriptor.value : usual;
  const target = node.type === "HereDoc" ? node.delimiter?.value : node.target?.value;
  return { operator: `${descriptor}${node.operator}`, target: target ?? "" };
}
