import type { ProgramFacts } from "../program-facts";
import type { ShellWord } from "./word";
import { byName, type Named, type Vocabulary } from "../vocabulary";

/** One option, however it was spelt. */
export interface Option {
  /** All of its synonyms; the name as given, if the vocabulary does not know it. */
  names: string[];
  /** Empty if the vocabulary does not know it. */
  roles: string[];
  value?: ShellWord;
  /** It stands before the subcommand. */
  isLeading: boolean;
}

/** A simple command, read as its program reads it. */
export interface Invocation {
  program: string;
  /** The program's facts, with its subcommand's on top. */
  facts: ProgramFacts;
  options: Option[];
  /** The subcommands, each under its first name. */
  subcommands: string[];
  operands: ShellWord[];
  /** The operands that follow an unknown option, and so may be its value. */
  doubtful: Map<ShellWord, Option>;
  /** The command that a wrapper runs. */
  wrapped: ShellWord[];
  /** The commands that options such as `-exec` run. */
  commands: ShellWord[][];
}

const TAKES_VALUE = ["value", "two", "read", "edit", "into", "glob", "script", "pattern"];
const TAKES_ATTACHED_VALUE = ["optional", "inPlace"];

/** Whether a command has an option with this role. */
export function hasRole({ options }: Invocation, role: string): boolean {
  return options.some(({ roles }) => roles.includes(role));
}

/** The values of a command's options with this role. */
export function valuesOf({ options }: Invocation, role: string): ShellWord[] {
  return options.filter(({ roles, value }) => value && roles.includes(role)).map(({ value }) => value!);
}

/** Reads a command's options and operands by the vocabulary: bundles, attached values, `--name=value` and `--`. */
export function readInvocation([name, ...args]: readonly ShellWord[], vocabulary: Vocabulary): Invocation {
  const { name: program, facts } = vocabulary.program(name?.value ?? "");
  const invocation: Invocation = {
    program,
    facts,
    options: [],
    subcommands: [],
    operands: [],
    doubtful: new Map(),
    wrapped: [],
    commands: [],
  };
  /** The tables of options, the innermost subcommand's first. */
  const tables = [byName(facts.options)];
  let at = 0;

  function lookUp(given: string): Named<string> | undefined {
    for (const table of tables) if (table.has(given)) return table.get(given);
    if (!given.startsWith("--") || given.length < 4) return undefined;
    // A long option may be cut short, as long as only one begins so.
    const longer = new Set(
      tables.flatMap((table) => [...table].filter(([one]) => one.startsWith(given)).map(([, entry]) => entry)),
    );
    return longer.size === 1 ? [...longer][0] : undefined;
  }

  function addOption(given: string): Option {
    const known = lookUp(given);
    const option = { names: known?.names ?? [given], roles: known?.value.split(" ") ?? [], isLeading: false };
    invocation.options.push(option);
    return option;
  }

  function takeValue(option: Option, word: ShellWord, attached: string | undefined): void {
    if (attached !== undefined) option.value = { ...word, value: attached };
    else if (option.roles.some((role) => TAKES_VALUE.includes(role))) option.value = args[at++];
    else if (option.roles.length === 0 && args[at]) invocation.doubtful.set(args[at]!, option);
    if (option.roles.includes("two")) at++;
    if (!option.roles.includes("runs")) return;
    const end = args.findIndex(({ value }, index) => index >= at && (value === ";" || value === "+"));
    invocation.commands.push(args.slice(at, end < 0 ? undefined : end));
    at = end < 0 ? args.length : end + 1;
  }

  function readOptions(word: ShellWord): void {
    const { value } = word;
    const given = value.split("=", 1)[0]!;
    if (value.startsWith("--") || invocation.facts.wordOptions || (given.length > 2 && lookUp(given)))
      return takeValue(addOption(given), word, given === value ? undefined : value.slice(given.length + 1));
    for (let letter = 1; letter < value.length; letter++) {
      const option = addOption(`-${value[letter]}`);
      const rest = value.slice(letter + 1);
      const takesRest = option.roles.some((role) => TAKES_VALUE.includes(role) || TAKES_ATTACHED_VALUE.includes(role));
      if (rest === "") return takeValue(option, word, undefined);
      if (takesRest || rest.startsWith("=")) return takeValue(option, word, rest.replace(/^=/, ""));
    }
  }

  function enterSubcommand({ names, value }: Named<ProgramFacts>): void {
    invocation.subcommands.push(names[0]!);
    invocation.facts = { ...invocation.facts, subcommands: undefined, ...value };
    tables.unshift(byName(value.options));
    // Whatever stood before it was the value of an unknown option.
    for (const operand of invocation.operands.splice(0)) invocation.doubtful.get(operand)!.value = operand;
    for (const option of invocation.options) {
      const known = option.roles.length === 0 ? lookUp(option.names[0]!) : undefined;
      Object.assign(option, { isLeading: true }, known && { names: known.names, roles: known.value.split(" ") });
    }
  }

  let takesOptions = true;
  while (at < args.length) {
    const word = args[at++]!;
    const { operands, doubtful } = invocation;
    if (takesOptions && word.value === "--") {
      addOption("--").roles = ["flag"];
      takesOptions = false;
      continue;
    }
    if (takesOptions && /^-./s.test(word.value)) {
      readOptions(word);
      continue;
    }
    // dd's options have no dash: `of=FILE`.
    const keyword = /^\w+=/.exec(word.value)?.[0];
    if (keyword && lookUp(keyword)) {
      takeValue(addOption(keyword), word, word.value.slice(keyword.length));
      continue;
    }
    const subcommand = byName(invocation.facts.subcommands).get(word.value);
    if (subcommand && operands.every((operand) => doubtful.has(operand))) {
      enterSubcommand(subcommand);
      continue;
    }
    const { wraps, shell, operands: before = 0 } = invocation.facts;
    if (wraps && operands.length >= before && !hasRole(invocation, "stop")) {
      invocation.wrapped = args.slice(at - 1);
      break;
    }
    operands.push(word);
    // What follows a shell's script is for the script.
    if (shell) takesOptions = false;
  }
  return invocation;
}
