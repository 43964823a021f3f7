import type { Assignment, Command, ParsedScript, Redirection, SyntaxNode, Word } from "#unbash";
import { shellParser } from "./parser";
import { ScriptVariables } from "./variables";
import { isExpansion, readWord, type ShellWord } from "./word";

/** A file that a redirection opens. */
export interface ShellFile {
  access: "read" | "edit";
  word: ShellWord;
}

/** A simple command. One that only assigns has no words. */
export interface ShellCommand {
  assignments: ShellWord[];
  words: ShellWord[];
  /** The text of its here-documents and here-strings. */
  stdin: string[];
  /** Its words as they were written, before brace lists were expanded. */
  written?: string;
  /** The commands of the substitutions in its words. */
  substituted?: ShellCommand[];
  /** All that follows it in the script runs only if it succeeded, and in the same shell. */
  gatesTheRest?: boolean;
  /** Of a PowerShell command, whose `words` are those of its POSIX twin: its text under each of its names. */
  aliases?: string[];
  /** Its stdin is a pipe or a redirection, so nothing can be typed into it. */
  isFed?: boolean;
  /** It repeats another command, with its variables filled in or its program's other name. It needs no allow of its own. */
  restates?: "values" | "name";
}

/** All that a script could run and open, at any depth. */
export interface ShellScript {
  commands: ShellCommand[];
  files: ShellFile[];
  /** Each pipeline's stages, each with all the commands in it. */
  pipelines: ShellCommand[][][];
  /** False if it does not parse, or if it evaluates more than the variables in a command's words. */
  isKnown: boolean;
  /** It is too long or too deep, so some of its commands are not listed. */
  isCutShort?: boolean;
}

/** Code takes time to parse. Linux starts no shell with a longer script as its argument. */
const MAX_CODE_LENGTH = 131_072;
/** A quoted here-document is only copied, and an agent may apply a patch in one without a shell. */
const MAX_LENGTH = 1_048_576;
/** The parser reads a substitution's text once more for each level, so depth costs time. A level is up to four nodes. */
const MAX_NODE_DEPTH = 128;

const MAX_OPEN_SUBSTITUTIONS = 256;

const EVALUATIONS = new Set(["ArithmeticCommand", "ArithmeticFor", "TestCommand", "Function", "Coproc"]);

/** Parses a bash script. It never throws. */
export function parseShell(source: string): ShellScript {
  const { forEachChild, parse } = shellParser();
  const script: ShellScript = { commands: [], files: [], pipelines: [], isKnown: true };
  if (isTooLong(source) || opensTooMany(source)) return { ...script, isKnown: false, isCutShort: true };
  let gates = new Set<SyntaxNode>();
  const ancestors: SyntaxNode[] = [];
  const variables = new ScriptVariables();

  /** Visits nodes, and gives the commands that were in them. */
  function commandsIn(nodes: readonly SyntaxNode[]): ShellCommand[] {
    const first = script.commands.length;
    nodes.forEach(visit);
    return script.commands.slice(first);
  }

  function visitCommand(node: Command): void {
    const assignments = node.prefix.filter((part) => part.type === "Assignment");
    const words = [...(node.name ? [node.name] : []), ...node.args];
    const evaluated: SyntaxNode[] = [];
    const command: ShellCommand = {
      assignments: readWords(assignments, evaluated),
      words: readWords(words, evaluated),
      stdin: node.redirects.flatMap(stdinOf),
      written: [...assignments, ...words].map(({ text }) => text).join(" "),
      gatesTheRest: gates.has(node),
      isFed: isFed(ancestors),
    };
    if (assignments.length + words.length > 0) script.commands.push(command);
    command.substituted = commandsIn([...evaluated, ...node.redirects]);
    for (const filled of variables.fill(command.words))
      script.commands.push({ ...command, words: filled, written: undefined, gatesTheRest: false, restates: "values" });
    variables.addAssignments(command.assignments, command.words);
  }

  function visit(node: SyntaxNode): void {
    if (ancestors.length === MAX_NODE_DEPTH) return cutShort();
    ancestors.push(node);
    visitNode(node);
    ancestors.pop();
  }

  function cutShort(): void {
    script.isKnown = false;
    script.isCutShort = true;
  }

  function visitNode(node: SyntaxNode): void {
    // The parser is tolerant, and each nested script has errors of its own.
    const hasErrors = "errors" in node && Boolean(node.errors?.length);
    // A loop over a name such as PATH is an assignment to it.
    const setsEnvironment = node.type === "For" && /^[A-Z_]{2}/.test(node.name.value);
    if (hasErrors || setsEnvironment || EVALUATIONS.has(node.type) || isExpansion(node)) script.isKnown = false;
    if (node.type === "Command") return visitCommand(node);
    if (node.type === "For")
      variables.add(
        node.name.value,
        (node.wordlist ?? []).flatMap((word) => readWord(word).words),
      );
    if (node.type === "Pipeline") {
      script.pipelines.push(node.commands.map((stage) => commandsIn([stage])));
      return;
    }
    if (
      node.type === "Redirect" &&
      node.target &&
      !(node.operator.endsWith("&") && /^(\d+-?|-)$/.test(node.target.value))
    ) {
      const targets = readWord(node.target).words;
      for (const word of [...targets, ...variables.fill(targets).flat()]) {
        if (node.operator.includes("<")) script.files.push({ access: "read", word });
        if (node.operator.includes(">")) script.files.push({ access: "edit", word });
      }
    }
    forEachChild(node, visit);
  }

  try {
    const parsed = parse(source);
    gates = gatesOf(parsed);
    visit(parsed);
  } catch {
    // The script is nested past the depth of the stack.
    cutShort();
  }
  return script;
}

/** The words that written ones give. What is evaluated in them is added to `evaluated`. */
function readWords(nodes: readonly (Word | Assignment)[], evaluated: SyntaxNode[]): ShellWord[] {
  const words: ShellWord[] = [];
  for (const node of nodes) {
    const read = readWord(node);
    for (const word of read.words) words.push(word);
    for (const part of read.evaluated) evaluated.push(part);
  }
  return words;
}

/** The links of a script that is one chain of `&&`. */
function gatesOf({ commands }: ParsedScript): Set<SyntaxNode> {
  const chain = commands.length === 1 ? commands[0]!.command : undefined;
  return new Set(
    chain?.type === "AndOr" && chain.operators.every((operator) => operator === "&&") ? chain.commands : [],
  );
}

function isTooLong(source: string): boolean {
  if (source.length <= MAX_CODE_LENGTH) return false;
  if (source.length > MAX_LENGTH) return true;
  let codeLength = 0;
  let endMark: string | undefined;
  for (const line of source.split("\n")) {
    if (endMark === undefined) {
      codeLength += line.length + 1;
      endMark = /<<-? ?['"\\]([\w-]+)/.exec(line)?.[1];
    } else if (line.trim() === endMark) {
      endMark = undefined;
    }
  }
  return codeLength > MAX_CODE_LENGTH;
}

/** The parser searches to the end of the text for the close of each `$(`, so a pile of them is refused before it starts. */
function opensTooMany(source: string): boolean {
  if (!source.includes("(")) return false;
  let open = 0;
  for (const [bracket] of source.matchAll(/[$<>]\(|\)/g)) {
    open = bracket === ")" ? Math.max(open - 1, 0) : open + 1;
    if (open > MAX_OPEN_SUBSTITUTIONS) return true;
  }
  return false;
}

/** Whether the last node of a path from the root, or one around it, gets its stdin from a pipe or a redirection. */
function isFed(path: readonly SyntaxNode[]): boolean {
  return path.some((node, depth) => {
    if (node.type === "Pipeline") return node.commands[0] !== path[depth + 1];
    return "redirects" in node && node.redirects.some(({ operator }) => operator.startsWith("<"));
  });
}

function stdinOf(redirect: Redirection): string[] {
  if (redirect.type === "HereDoc") return [redirect.body.text];
  if (redirect.type === "HereString" && redirect.target) return [redirect.target.value];
  return [];
}
