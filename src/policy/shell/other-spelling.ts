import type { Invocation } from "./invocation";
import type { ShellWord } from "./word";

const PYTHON = /^(python|pypy)[\d.]*$|^py$/;

const plain = (value: string): ShellWord => ({ text: value, value, isDynamic: false, isGlob: false });

/** The same command under its program's other name: `pip` for `python -m pip`, or `docker compose` for `docker-compose`. */
export function otherSpelling(
  { program, subcommands }: Invocation,
  words: readonly ShellWord[],
): ShellWord[] | undefined {
  const after = (value: string) => words.slice(words.findIndex((word) => word.value === value) + 1);
  if (program === "docker-compose") return [plain("docker"), plain("compose"), ...words.slice(1)];
  if (program === "docker" && subcommands[0] === "compose") return [plain("docker-compose"), ...after("compose")];
  if (!PYTHON.test(program)) return undefined;
  // After the name of a script, `-m` is the script's own option.
  const firstOperand = words.findIndex(({ value }, at) => at > 0 && !value.startsWith("-"));
  return words[firstOperand - 1]?.value === "-m" ? words.slice(firstOperand) : undefined;
}
