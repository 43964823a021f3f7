// The build turns unbash into CommonJS, as `#unbash`, so that it also loads under jest.
import type { Assignment, Redirection, SyntaxNode, Word } from "#unbash";

/** One word of a command. */
export interface ShellWord {
  /** As it was written. */
  text: string;
  /** Without its quotes. An expansion stays as it was written. */
  value: string;
  /** Whether its value is known only when it runs. */
  isDynamic: boolean;
  /** Whether the shell replaces it with the names of files. */
  isGlob: boolean;
}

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
}

/** All that a script could run and open, at any depth. */
export interface ShellScript {
  commands: ShellCommand[];
  files: ShellFile[];
  /** False if it does not parse, or if it evaluates something outside any command. */
  isKnown: boolean;
}

const EXPANSIONS = new Set([
  "SimpleExpansion",
  "ParameterExpansion",
  "CommandExpansion",
  "ArithmeticExpansion",
  "ProcessSubstitution",
  "BraceExpansion",
  "LocaleString",
]);
const EVALUATIONS = new Set(["ArithmeticCommand", "ArithmeticFor", "TestCommand", "Function", "Coproc"]);

/** Parses a bash script. It never throws. */
export function parseShell(source: string): ShellScript {
  const { forEachChild, parse } = require("#unbash") as typeof import("#unbash");
  const script: ShellScript = { commands: [], files: [], isKnown: true };

  function wordOf(node: Word | Assignment): ShellWord {
    const word = { text: node.text, value: valueOf(node), isDynamic: false, isGlob: false };
    const look = (part: SyntaxNode): void => {
      if (EXPANSIONS.has(part.type)) word.isDynamic = true;
      else if (part.type === "Glob" || part.type === "ExtendedGlob") word.isGlob = true;
      else forEachChild(part, look);
    };
    look(node);
    return word;
  }

  function visit(node: SyntaxNode): void {
    // The parser is tolerant, and each nested script has errors of its own.
    if (("errors" in node && node.errors?.length) || EVALUATIONS.has(node.type) || EXPANSIONS.has(node.type))
      script.isKnown = false;
    if (node.type === "Command") {
      const assignments = node.prefix.filter((part) => part.type === "Assignment").map(wordOf);
      const words = [...(node.name ? [node.name] : []), ...node.args].map(wordOf);
      if (assignments.length + words.length > 0)
        script.commands.push({ assignments, words, stdin: node.redirects.flatMap(stdinOf) });
    }
    if (
      node.type === "Redirect" &&
      node.target &&
      !(node.operator.endsWith("&") && /^(\d+-?|-)$/.test(node.target.value))
    ) {
      if (node.operator.includes("<")) script.files.push({ access: "read", word: wordOf(node.target) });
      if (node.operator.includes(">")) script.files.push({ access: "edit", word: wordOf(node.target) });
    }
    forEachChild(node, visit);
  }

  try {
    visit(parse(source));
  } catch {
    // The script is nested so deeply that the stack overflowed, so a part of it was not seen.
    script.isKnown = false;
  }
  return script;
}

function valueOf(node: Word | Assignment): string {
  if (node.type === "Word") return node.value;
  return node.value.type === "Word" ? `${node.name}=${node.value.value}` : node.text;
}

/** The text that a redirection feeds to its command, if the script itself holds that text. */
function stdinOf(redirect: Redirection): string[] {
  if (redirect.type === "HereDoc") return [redirect.body.text];
  if (redirect.type === "HereString" && redirect.target) return [redirect.target.value];
  return [];
}
