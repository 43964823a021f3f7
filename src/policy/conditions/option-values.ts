import { compileWildcard } from "../../text/wildcard";
import type { CommandForms } from "../action";
import { readInvocation } from "../shell/invocation";
import type { ShellWord } from "../shell/word";
import type { Vocabulary } from "../vocabulary";

/** Takes the place of an option's value, in a pattern and in a command alike. No real word has a NUL in it. */
const VALUE = "\0";
const OPTION = /^--?\w[\w-]*$/;
const OPTION_WITH_VALUE = /^--?\w[\w-]*=/;

/** A word of a pattern that is an option's value, and has a `*` in it. */
interface Slot {
  index: number;
  /** The word before it. Absent where the value is attached, as in `--git-dir=*`. */
  option?: string;
  matches(word: string): boolean;
}

/**
 * Compiles an allow in which a `*` is an option's value with more of the pattern after it, as in `git -C * status`. That
 * `*` stays within one word, or it would span another subcommand. Gives undefined for any other pattern.
 *
 * @param compileText - Compiles what is left of the pattern.
 */
export function compileWithOptionValues(
  pattern: string,
  vocabulary: Vocabulary,
  compileText: (pattern: string) => (command: CommandForms) => boolean,
): ((command: CommandForms) => boolean) | undefined {
  if (!/ -.*\*.* /.test(pattern)) return undefined;
  const tokens = pattern.split(" ");
  const slots = slotsOf(tokens, vocabulary);
  if (slots.length === 0) return undefined;
  const isSlot = (at: number) => slots.some(({ index }) => index === at);
  const matchesRest = compileText(tokens.map((token, at) => (isSlot(at) ? VALUE : token)).join(" "));

  return (command) => {
    const { words = [], safe, exact } = command;
    const masked = (["text", "value"] as const).flatMap((form) => {
      const whole = words.map((word) => word[form]).join(" ");
      const fitting = safe.filter((text) => text.endsWith(whole) && !text.includes(VALUE));
      return fitting.map((text) => text.slice(0, text.length - whole.length) + withoutValues(words, form, slots));
    });
    return exact.includes(pattern) || matchesRest({ ...command, safe: masked, exact: [] });
  };
}

function slotsOf(tokens: readonly string[], vocabulary: Vocabulary): Slot[] {
  const words = tokens.map((text) => ({ text, value: text, isDynamic: false, isGlob: false }));
  const { operands, doubtful } = readInvocation(words, vocabulary);
  return words.slice(0, -1).flatMap((word, index) => {
    const { text } = word;
    const opensQuote = /["']/.test(text.replace(/"[^"]*"|'[^']*'/g, ""));
    if (!text.includes("*") || opensQuote) return [];
    const matches = compileWildcard(text);
    if (OPTION_WITH_VALUE.test(text)) return { index, matches };
    const option = tokens[index - 1] ?? "";
    const followsKnownFlag = operands.includes(word) && !doubtful.has(word);
    return OPTION.test(option) && !followsKnownFlag ? { index, option, matches } : [];
  });
}

/** A command's text, with the first word that fits each slot taken out. */
function withoutValues(words: readonly ShellWord[], form: "text" | "value", slots: readonly Slot[]): string {
  const open = [...slots];
  const texts = words.map((word, at) => {
    const [slot] = open;
    // The shell makes several words of a glob.
    if (!slot || word.isGlob || !slot.matches(word[form])) return word[form];
    if (slot.option !== undefined && words[at - 1]?.value !== slot.option) return word[form];
    open.shift();
    return VALUE;
  });
  return texts.join(" ");
}
