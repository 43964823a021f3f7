import { obtain } from "../../json/record";
import type { ShellCommand } from "../shell/syntax";
import type { ShellWord } from "../shell/word";
import cmdlets from "./cmdlets.json";

/** What a cmdlet does. Its key in the table is its name, and then its aliases. */
interface Cmdlet {
  /** The POSIX program that does the same, by whose rules and files it is judged too. */
  program?: string;
  /** The parameters that its unnamed arguments go to, in order. Without this, its arguments stay as they are. */
  operands?: string[];
  /** With no path of its own, it acts on those that are piped into it. */
  takesPipedPaths?: boolean;
  /** The parameters that between them spell a command which it runs. */
  runs?: string[];
}

/** A word of PowerShell. */
export interface PowerShellWord extends ShellWord {
  /** It follows a comma, and so goes to the same parameter as the word before it. */
  continuesList?: boolean;
}

/** Other names of a parameter. */
const SYNONYMS: Record<string, string[]> = {
  Path: ["LiteralPath", "FilePath", "PSPath", "LP"],
  Destination: ["DestinationPath"],
  ArgumentList: ["Args"],
};
/** The parameters that name no file, and take a value. Any unknown one is a switch, so that no path is swallowed. */
const OTHER_VALUES = [
  ...["Value", "Encoding", "Filter", "Include", "Exclude", "ItemType", "Type", "TotalCount", "Head", "Tail", "First"],
  ...["Last", "Depth", "Context", "Delimiter", "InputObject", "Method", "Headers", "Body", "ErrorAction", "EA"],
];
/** The parameters and switches that are options of the POSIX program. `/s` is the recursion of cmd.exe. */
const VALUE_OPTIONS: Record<string, string> = { OutFile: "-o", InFile: "-T" };
const SWITCH_OPTIONS: Record<string, string> = { Recurse: "-r", Force: "-f" };
const OPERANDS = ["Pattern", "Uri", "Path", "Name", "Destination", "NewName"];

const wordOf = (value: string): ShellWord => ({ text: value, value, isDynamic: false, isGlob: false });

let byAlias: Map<string, { names: string[]; cmdlet: Cmdlet }> | undefined;

function cmdletNamed(name: string): { names: string[]; cmdlet: Cmdlet } | undefined {
  byAlias ??= new Map(
    Object.entries<Cmdlet>(cmdlets).flatMap(([key, cmdlet]) => {
      const names = key.toLowerCase().split(" ");
      return names.map((alias) => [alias, { names, cmdlet }] as const);
    }),
  );
  return byAlias.get(name.replace(/^microsoft\.powershell\.\w+\\/, ""));
}

/** A command in the words of the POSIX program that does the same, and the text of a command that it runs in turn. */
export function readCommand(
  given: readonly PowerShellWord[],
  isPiped: boolean,
): { command: ShellCommand; runs?: string } {
  const [first, ...args] = given;
  const name = first!.value.toLowerCase();
  const { names = [name], cmdlet = {} } = cmdletNamed(name) ?? {};
  const spell = (form: "text" | "value") =>
    args.map((word) => `${word.continuesList ? "," : " "}${word[form]}`).join("");
  const command: ShellCommand = {
    assignments: [],
    words: [{ ...first!, text: name, value: cmdlet.program ?? names[0]! }, ...args.map(asPath)],
    stdin: [],
    written: first!.text + spell("text"),
    aliases: names.map((alias) => alias + spell("text")),
  };
  if (!cmdlet.operands) return { command };

  const bound = bind(args, cmdlet.operands);
  const valuesOf = (parameters: string[]) => parameters.flatMap((parameter) => bound.get(parameter) ?? []);
  const runs = cmdlet.runs && valuesOf(cmdlet.runs).map(({ value }) => value);
  const operands = runs ? [] : valuesOf(OPERANDS).map(asPath);
  const options = [
    ...Object.entries(SWITCH_OPTIONS).flatMap(([parameter, option]) => (bound.has(parameter) ? wordOf(option) : [])),
    ...Object.entries(VALUE_OPTIONS).flatMap(([parameter, option]) =>
      valuesOf([parameter]).flatMap((word) => [wordOf(option), asPath(word)]),
    ),
  ];
  const wrapper = isPiped && cmdlet.takesPipedPaths && operands.length === 0 ? [wordOf("xargs")] : [];
  command.words = [...wrapper, wordOf(cmdlet.program ?? names[0]!), ...options, ...operands];
  return { command, runs: runs?.join(" ") };
}

/** The values of each parameter. A parameter's name has any case, and may be cut short. */
function bind(args: readonly PowerShellWord[], positions: readonly string[]): Map<string, ShellWord[]> {
  const takeValues = [...positions, ...Object.keys(VALUE_OPTIONS), ...OTHER_VALUES];
  const bound = new Map<string, ShellWord[]>();
  const unnamed: ShellWord[][] = [];
  let list: ShellWord[] = [];
  let awaitsValue = false;
  for (const word of args) {
    // On Linux and macOS `rm` is the program, so `-rf` is taken as it is meant there.
    if (/^(-(rf|fr)|\/s|--recursive)$/i.test(word.text)) bound.set("Recurse", []);
    else if (/^\/[qf]$/i.test(word.text)) bound.set("Force", []);
    else if (/^-[a-z-]/i.test(word.text) && !awaitsValue) {
      const [, name = "", attached] = /^-([^:]*)(?::(.*))?$/s.exec(word.value)!;
      // `-Name` is a switch of Get-ChildItem, but what follows it there is a path all the same.
      const parameter = [...Object.keys(SWITCH_OPTIONS), ...takeValues, "Name"].find((known) =>
        [known, ...(SYNONYMS[known] ?? [])].some((one) => one.toLowerCase().startsWith(name.toLowerCase())),
      );
      if (parameter === undefined) continue;
      list = obtain(bound, parameter, () => []);
      if (attached) list.push({ ...word, value: attached });
      awaitsValue = !attached && takeValues.includes(parameter);
    } else {
      if (!awaitsValue && !word.continuesList) unnamed.push((list = []));
      list.push(word);
      awaitsValue = false;
    }
  }
  const free = positions.filter((parameter) => !bound.has(parameter));
  unnamed.forEach((words, index) => obtain(bound, free[index] ?? "Path", () => []).push(...words));
  return bound;
}

/** PowerShell takes either slash, and has its own names for the home folder. */
function asPath(word: ShellWord): ShellWord {
  const value = word.value.replace(/^\$(env:(USERPROFILE|HOME)|HOME)\b/i, "~").replaceAll("\\", "/");
  return { ...word, value };
}
