import { CLAUDE_TOOL_NAMES, claudeTool } from "../conversation/claude-tools";
import { isRecord, listOf, memoized, own, type JsonObject } from "../json/record";
import type { ToolFacts, Vocabulary } from "./vocabulary";

/** What an argument's name says that it holds. */
export type ArgumentKind = "command" | "label" | "content" | "unknown";

/** Each list is matched against the last word of a name, so `commit_message` is a `message`. */
const LAST_WORDS: [ArgumentKind, RegExp][] = [
  ["command", /^(commands?|cmds?|cmdline|commandline|scripts?|shell|bash|sh|exec|run|argv)$/],
  ["label", /^(description|title|subject|summary|reason|justification|explanation|comment|notes?|labels?|tags?)$/],
  ["label", /^(instructions?|question|answer|thoughts?|caption|topic)$/],
  ["content", /^(body|contents?|message|prompt|markdown|html|diff|patch|replacement)$/],
  ["content", /^(query|queries|q|patterns?|regexp?|search|terms?|keywords?)$/],
];

const READING_TOOL = /(^|_)([Rr]ead|[Gg]rep|[Gg]lob|get|list|search|find|view|show|stat)([_A-Z-]|$)/;
const CHANGING_WORD = /^(replace|write|edit|create|update|delete|remove|move|rename|save)$/;
const OUTPUT_WORD = /^(out|output|dest|destination|save|to)$/;

/** The words of `runCommand`, `run_command` or `run-command`, in lower case. */
export function wordsOfName(name: string): string[] {
  return name.split(/[^a-z\d]+/i).flatMap((part) => part.split(/(?<=[a-z])(?=[A-Z])/).map((one) => one.toLowerCase()));
}

/** What an argument of this name usually holds. */
export function kindOfArgument(name: string): ArgumentKind {
  const words = wordsOfName(name);
  const kind = LAST_WORDS.find(([, pattern]) => pattern.test(words.at(-1)!))?.[0];
  if (kind) return kind;
  if (/^(command|cmd)$/.test(words[0]!)) return "command";
  return /^(old|new|file|search|replace) (str|string|text|source)$/.test(words.join(" ")) ? "content" : "unknown";
}

/** Whether an argument of this name is text to write or to show, and so names no file. */
export function isPlainText(name: string): boolean {
  return (
    kindOfArgument(name) === "label" ||
    /^((old|new) (str|string|text)|content|body|message)$/.test(wordsOfName(name).join(" "))
  );
}

/** Only the names say whether a tool that the engine doesn't know leaves the file in an argument as it is. */
export function onlyReads(tool: string, argument: string): boolean {
  const name = tool.replace(/^mcp__.*?__/, "");
  const changes = wordsOfName(name).some((word) => CHANGING_WORD.test(word));
  return READING_TOOL.test(name) && !changes && !wordsOfName(argument).some((word) => OUTPUT_WORD.test(word));
}

/** The arguments of a tool that the engine reads. */
const subjectsOf = memoized(({ command, read, edit, url }: ToolFacts) =>
  [command, read, edit, url].filter((name) => typeof name === "string"),
);

/**
 * The arguments whose meaning the engine doesn't know: all of an unknown tool's, and those of a known tool that are not
 * its own or have another type.
 */
export function unreadArguments(tool: string, input: JsonObject, vocabulary: Vocabulary): JsonObject {
  const facts = vocabulary.tool(tool);
  if (!facts) return CLAUDE_TOOL_NAMES.includes(tool) ? {} : input;
  const subjects = subjectsOf(facts);
  if (subjects.length === 0) return {};

  const isText = (value: unknown) => typeof value === "string";
  const isRead = (name: string) => (name === facts.command ? isText(input[name]) : listOf(input[name]).every(isText));
  const parameters = own(claudeTool(tool)?.schema, "properties");
  // With no schema to tell an extra argument by, a call fits if it has what the engine looks for.
  if (!isRecord(parameters)) {
    const given = subjects.filter((name) => input[name] != null);
    if (given.length > 0 && given.every(isRead)) return {};
  }

  const isUnread = (name: string) => {
    if (subjects.includes(name)) return !isRead(name);
    return own(parameters, name) === undefined && !["label", "content"].includes(kindOfArgument(name));
  };
  const unread = Object.keys(input).filter(isUnread);
  return unread.length === 0 ? {} : Object.fromEntries(unread.map((name) => [name, input[name]]));
}
