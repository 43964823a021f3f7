import { isRecord, type JsonObject } from "../json/record";
import { shellQuote } from "../text/shell-quote";
import { kindOfArgument, wordsOfName, type ArgumentKind } from "./unread-arguments";

/** What an unread argument would do if it is what it looks like, as a call to one of Claude's tools. */
export interface GuessedCall {
  tool: "Bash" | "WebFetch";
  input: { command: string } | { url: string };
  /** The argument's name says that it is a command, so a rule against the whole shell holds too. */
  isNamed: boolean;
}

/** Where a value stands. */
interface Surroundings {
  kind: ArgumentKind;
  /** The folder that an argument beside it, or above it, names. */
  folder?: string;
}

const RUNNING_TOOL = /^(exec|execute|shell|bash|sh|terminal|command|cmd|process|spawn|ssh|tmux)$/;
const FOLDER_NAME = /^(cwd|dir|directory|folder|work(ing)?[_-]?dir(ectory)?|dir[_-]?path)$/i;
const FILE_NAME = /^(path|file([_-]?(path|name))?)$/i;
const FILE_TEXT_NAME = /^(text|data|source|code|value|lines)$/i;
const PROGRAM_NAME = /^(command|cmd|program|executable|exe|bin|binary|file|name|tool)$/i;
const WORDS_NAME = /^(args|argv|arguments|params|parameters|flags)$/i;
/** Programs whose words are messages or patterns. Any other may run one of its words, as `ssh` does. */
const TAKES_TEXT = /^(echo|printf|git|gh|e?grep|rg)$/;
const URL_ALONE = /^(https?|wss?):\/\/\S+$/i;
/** Words that most sentences have, and that a command has only in quotes. */
const SENTENCE_WORD = /\s(the|is|are|was|were|will|would|should|must|has|have|that|because|when|never|fails)\s/;

/** The commands and URLs among a tool's unread arguments, at any depth. Prose, contents and patterns give none. */
export function guessedCalls(tool: string, unread: JsonObject): GuessedCall[] {
  if (Object.keys(unread).length === 0) return [];
  const toolRuns = wordsOfName(tool).some((word) => RUNNING_TOOL.test(word));
  const guesses: GuessedCall[] = [];
  const containers = new Map<object, Surroundings>([[unread, { kind: "unknown" }]]);

  function addCommand(text: string, { kind, folder }: Surroundings): void {
    const command = folder === undefined ? text : `cd -- ${shellQuote(folder)} && {\n${text}\n}`;
    guesses.push({ tool: "Bash", input: { command }, isNamed: kind === "command" });
  }

  function add(value: unknown, around: Surroundings): void {
    if (typeof value === "object" && value !== null && !containers.has(value)) containers.set(value, around);
    if (typeof value !== "string" || !mayAct(around.kind)) return;
    if (URL_ALONE.test(value)) guesses.push({ tool: "WebFetch", input: { url: value }, isNamed: false });
    else if (around.kind === "command") addCommand(value, around);
    // Outside a command, backticks are Markdown's.
    else if (!isProse(value)) addCommand(value.replace(/```[^]*?```|`[^`]*`/g, "code"), around);
  }

  function mayAct(kind: ArgumentKind): boolean {
    return kind !== "label" && (kind !== "content" || toolRuns);
  }

  function addList(list: unknown[], around: Surroundings): void {
    const isArgv = isWords(list) && /^\S+$/.test(String(list[0])) && mayAct(around.kind);
    if (isArgv) addCommand(quotedWords(list), around);
    if (isArgv && TAKES_TEXT.test(String(list[0]))) return;
    // It may also be a list of commands.
    for (const item of list) add(item, around);
  }

  function addRecord(record: JsonObject, outer: Surroundings): void {
    const named = (pattern: RegExp) => Object.keys(record).flatMap((key) => (pattern.test(key) ? [record[key]] : []));
    const folder = named(FOLDER_NAME).find(isText) ?? outer.folder;
    const namesFile = named(FILE_NAME).some(isText);
    for (const program of named(PROGRAM_NAME).filter(isText)) {
      for (const words of named(WORDS_NAME)) {
        const rest = isWords(words) ? quotedWords(words) : words;
        // A program's name is left as it is, since some hosts put a subcommand there.
        if (isText(rest)) addCommand(`${program} ${rest}`, { kind: "unknown", folder });
      }
    }
    const takesText = named(PROGRAM_NAME).some((program) => isText(program) && TAKES_TEXT.test(program));
    for (const [name, value] of Object.entries(record)) {
      if (takesText && WORDS_NAME.test(name) && !isRecord(value)) continue;
      add(value, { kind: namesFile && FILE_TEXT_NAME.test(name) ? "content" : kindOfArgument(name), folder });
    }
  }

  // A Map's loop also visits what is added during it, so no nesting can overflow the stack.
  for (const [container, around] of containers) {
    if (Array.isArray(container)) addList(container, around);
    else if (isRecord(container)) addRecord(container, around);
  }
  return guesses;
}

function isText(value: unknown): value is string {
  return typeof value === "string" && value !== "";
}

function isWords(value: unknown): value is (string | number)[] {
  return Array.isArray(value) && value.length > 0 && value.every((word) => ["string", "number"].includes(typeof word));
}

function quotedWords(words: readonly (string | number)[]): string {
  return words.map((word) => shellQuote(String(word))).join(" ");
}

/** Whether a text begins as a sentence or a Markdown block does. A script's comments are passed over. */
function isProse(text: string): boolean {
  const firstLine = /^[ \t]*([^#\s].{0,500})/m.exec(text)?.[1] ?? "";
  const unquoted = firstLine.replace(/"[^"]*"|'[^']*'|\s#.*/g, "");
  return /^(\p{Lu}[\p{Ll}']*[\s,:]|[-*>] |\d+\. )/u.test(firstLine) || SENTENCE_WORD.test(unquoted);
}
