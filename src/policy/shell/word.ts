import type { Assignment, CommandExpansionPart, SyntaxNode, Word } from "#unbash";
import { expandBraces } from "./brace-lists";
import { shellParser } from "./parser";

/** One word of a command. */
export interface ShellWord {
  /** As it was written. */
  text: string;
  /** Without its quotes. An expansion stays as it was written, unless its text is known. */
  value: string;
  /** Whether its value is known only when it runs. */
  isDynamic: boolean;
  /** Whether the shell replaces it with the names of files. */
  isGlob: boolean;
  /** Whether it is one of the words that a brace list gave. */
  isFromList?: boolean;
}

/** The words that one written word gives, and the expansions in it that could do more than give a variable's value. */
export interface ReadWord {
  words: ShellWord[];
  evaluated: SyntaxNode[];
}

/** These are always numbers. */
const NUMERIC_PARAMETER = /^\$\{?[?$#!]\}?$/;

/** The shell does nothing to such a word, so its parts need not be parsed. */
const PLAIN_WORD = /^[\w./-]+$/;

/** Reads a word, or an assignment. */
export function readWord(node: Word | Assignment): ReadWord {
  const { text } = node;
  if (node.type === "Word" && PLAIN_WORD.test(text))
    return { words: [{ text, value: text, isDynamic: false, isGlob: false }], evaluated: [] };
  const { forEachChild } = shellParser();
  const word = { text, value: valueOf(node), isDynamic: false, isGlob: false };
  const evaluated: SyntaxNode[] = [];
  const lists: SyntaxNode[] = [];

  function look(part: SyntaxNode): void {
    const literal = part.type === "CommandExpansion" ? hereDocumentOf(part) : undefined;
    if (part.type === "Glob" || part.type === "ExtendedGlob") word.isGlob = true;
    if (part.type === "CommandExpansion" && literal !== undefined && isQuoted(node)) {
      word.value = word.value.replace(part.text, () => literal);
    } else if (isPlainVariable(part)) {
      word.isDynamic ||= !NUMERIC_PARAMETER.test(part.text);
    } else if (part.type === "BraceExpansion" && !/["'\\$`]/.test(part.text)) {
      lists.push(part);
      word.isGlob ||= /[*?[]/.test(part.text);
    } else if (isExpansion(part)) {
      word.isDynamic = true;
      evaluated.push(part);
    } else {
      forEachChild(part, look);
    }
  }
  look(node);

  if (lists.length === 0) return { words: [word], evaluated };
  // Braces in quotes are text, and can't be told from the others once the quotes are gone.
  const hasQuotedBraces =
    word.text.replace(/"[^"]*"|'[^']*'|\\./g, "").split("{").length < word.value.split("{").length;
  const values = hasQuotedBraces ? undefined : expandBraces(word.value);
  if (!values) return { words: [{ ...word, isDynamic: true }], evaluated: [...evaluated, ...lists] };
  return {
    words: values.filter(Boolean).map((value) => ({ ...word, text: value, value, isFromList: true })),
    evaluated,
  };
}

/** Whether the shell works a node's text out as it runs. */
export function isExpansion({ type }: SyntaxNode): boolean {
  return type.endsWith("Expansion") || ["ProcessSubstitution", "LocaleString", "ExtendedGlob"].includes(type);
}

function isPlainVariable(part: SyntaxNode): part is SyntaxNode & { text: string } {
  if (part.type === "SimpleExpansion") return true;
  return part.type === "ParameterExpansion" && !part.operation && !part.index && !part.prefix;
}

/** Outside quotes, the shell would split the text into words and expand the globs in it. */
function isQuoted(node: Word | Assignment): boolean {
  return node.type === "Word" && !node.parts?.some(({ type }) => type === "CommandExpansion");
}

/** The text of `$(cat <<'EOF' … EOF)`, which is how agents write a message of several lines. */
function hereDocumentOf({ script }: CommandExpansionPart): string | undefined {
  const [statement, ...others] = script?.commands ?? [];
  const command = statement?.command;
  if (script?.errors?.length || others.length > 0 || command?.type !== "Command") return undefined;
  const [document, ...rest] = command.suffix;
  if (command.name?.text !== "cat" || command.prefix.length + rest.length > 0 || document?.type !== "HereDoc")
    return undefined;
  const isLiteral = document.delimiter?.quoted || !/[$`\\]/.test(document.body.text);
  return isLiteral ? document.body.text.replace(/\n+$/, "") : undefined;
}

function valueOf(node: Word | Assignment): string {
  if (node.type === "Word") return node.value;
  return node.value.type === "Word" ? `${node.name}=${node.value.value}` : node.text;
}
