// The one module that knows unbash. The build turns that into CommonJS, as `#unbash`, so that it also loads under jest.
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
    const value =
      node.type === "Word" ? node.value : node.value.type === "Word" ? `${node.name}=${node.value.value}` : node.text;
    const word = { text: node.text, value, isDynamic: false, isGlob: false };
    const look = (part: SyntaxNode): void => {
      if (EXPANSIONS.has(part.type)) word.isDynamic = true;
      else if (part.type === "Glob" || part.type === "ExtendedGlob") word.isGlob = true;
      else forEachChild(part, look);
    };
    look(node);
    return word;
  }

  const textOf = (redirect: Redirection) =>
    redirect.type === "HereDoc"
      ? redirect.body.text
      : redirect.type === "HereString"
        ? (redirect.target?.value ?? [])
        : [];

  function visit(node: SyntaxNode): void {
    // The parser is tolerant, and each nested script has errors of its own.
    if (("errors" in node && node.errors?.length) || EVALUATIONS.has(node.type) || EXPANSIONS.has(node.type))
      script.isKnown = false;
    if (node.type === "Command") {
      const assignments = node.prefix.filter((part) => part.type === "Assignment").map(wordOf);
      const words = [...(node.name ? [node.name] : []), ...node.args].map(wordOf);
      if (assignments.length + words.length > 0)
        script.commands.push({ assignments, words, stdin: node.redirects.flatMap(textOf) });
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
    // Nested past the depth of the stack.
    script.isKnown = false;
  }
  return script;
}
