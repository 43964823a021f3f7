import type { ShellWord } from "./shell-syntax";
import type { ProgramFacts } from "./vocabulary";

/** `/bin/rm` and `RM.exe` are `rm`. */
export function programOf({ value }: ShellWord): string {
  return value.replace(/^.*[\\/]/s, "").replace(/^(.*)\.exe$/i, (_, name: string) => name.toLowerCase());
}

/** Whether a word is this option: alone, with a value attached, or in a cluster such as `-lc`. */
export function isOption({ value }: ShellWord, option: string): boolean {
  if (option.length > 2) return value === option || value.startsWith(`${option}=`);
  return /^-[A-Za-z]*/.exec(value)?.[0].includes(option[1]!, 1) ?? false;
}

export function hasOption(words: readonly ShellWord[], options: readonly string[] = []): boolean {
  return words.some((word) => options.some((option) => isOption(word, option)));
}

/** The words after a program's leading options. */
export function afterOptions(args: readonly ShellWord[], { valued = [] }: ProgramFacts): ShellWord[] {
  let at = 0;
  while (args[at]?.value.startsWith("-")) {
    const word = args[at]!.value;
    if (word === "--") return args.slice(at + 1);
    // In a cluster, only the last letter can take the next word.
    const option = /^-[A-Za-z]+$/.test(word) ? `-${word.at(-1)}` : word;
    at += valued.includes(option) ? 2 : 1;
  }
  return args.slice(at);
}

/** The words that are neither options nor their values, wherever they stand. */
export function operandsOf(args: readonly ShellWord[], { valued = [] }: ProgramFacts): ShellWord[] {
  const end = args.findIndex(({ value }) => value === "--");
  return args.filter(
    ({ value }, index) =>
      (end >= 0 && index > end) || !(value.startsWith("-") || valued.includes(args[index - 1]?.value ?? "")),
  );
}
