import type { ShellWord } from "./word";

const VARIABLE = /\$(?:([a-z_]\w*)|\{([a-z_]\w*)\})/gi;
const DECLARES = ["export", "local", "declare", "readonly"];
/** Values multiply, so no more words than these are filled in for one script. */
const MAX_FILLED_WORDS = 2_000;
/** A longer value is neither a path nor an everyday command. */
const MAX_VALUE_LENGTH = 4_096;

/**
 * The values that a script spells out for its own variables, as in `F=.env` or `for f in a b`. Any branch may have run, so
 * a variable keeps each value that it was given.
 */
export class ScriptVariables {
  private readonly values = new Map<string, ShellWord[]>();
  private wordsLeft = MAX_FILLED_WORDS;

  /** Notes more values that a variable may have. */
  add(name: string, given: readonly ShellWord[]): void {
    const values = given.flatMap((word) => {
      const filled = this.fill([word]);
      return filled.length > 0 ? filled.flat() : word;
    });
    const known = this.values.get(name) ?? [];
    for (const word of values) if (word.value.length <= MAX_VALUE_LENGTH) known.push(word);
    if (known.length > 0) this.values.set(name, known);
  }

  /** Notes what a simple command assigns for the rest of the script. */
  addAssignments(assignments: readonly ShellWord[], [program, ...operands]: readonly ShellWord[]): void {
    if (program && !DECLARES.includes(program.value)) return;
    for (const word of program ? operands : assignments) {
      const [, name, value] = /^(\w+)=(.*)$/s.exec(word.value) ?? [];
      // An assignment's value is not split at its spaces, as if it were quoted.
      if (name && value) this.add(name, [{ ...word, text: `"${value}"`, value }]);
    }
  }

  /** The words once for each choice of values. It is empty if they use no variable that is known. */
  fill(words: readonly ShellWord[]): ShellWord[][] {
    if (this.values.size === 0) return [];
    const used = words.flatMap(({ value, isDynamic }) => (isDynamic ? [...value.matchAll(VARIABLE)] : []));
    const names = new Set(used.map(([, bare, braced]) => bare ?? braced!).filter((name) => this.values.has(name)));
    let choices = names.size > 0 ? [[...words]] : [];
    for (const name of names) {
      const filled: ShellWord[][] = [];
      for (const choice of choices) {
        for (const value of this.values.get(name)!) {
          if (this.wordsLeft < choice.length) break;
          const next = choice.flatMap((word) => withValue(word, name, value));
          this.wordsLeft -= Math.max(next.length, choice.length);
          if (this.wordsLeft >= 0) filled.push(next);
        }
      }
      choices = filled;
    }
    return choices;
  }
}

function withValue(word: ShellWord, name: string, given: ShellWord): ShellWord[] {
  if (!word.isDynamic) return [word];
  let length = word.value.length;
  const value = word.value.replace(VARIABLE, (whole, bare?: string, braced?: string) => {
    if ((bare ?? braced) !== name) return whole;
    length += given.value.length;
    return length > 2 * MAX_VALUE_LENGTH ? whole : given.value;
  });
  if (value === word.value) return [word];
  const isQuoted = word.text.includes('"');
  const isGlob = word.isGlob || given.isGlob;
  const parts = isQuoted ? [value] : value.split(/\s+/).filter(Boolean);
  return parts.map((part) => ({
    text: isQuoted ? `"${part}"` : part,
    value: part,
    isDynamic: /[$`]/.test(part),
    isGlob,
  }));
}
