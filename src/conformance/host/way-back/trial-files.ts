import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { shellQuote } from "../../../text/shell-quote";

/** The text of each file in a folder, by its path from there. */
export type Files = Record<string, string>;

/** What an argument of a host's call may stand for. */
export type Meaning = "file" | "newFile" | "folder" | "text" | "pattern" | "command";

/** How many arguments of one call can each have a file and a line of their own. */
const PLACES = 6;
const NUMBERS = Array.from({ length: PLACES }, (_, index) => index + 1);

/**
 * The value of the `place`th text in a call. Each but the command is an absolute path in `root`, even where it is meant
 * as text, so a call stays in that folder whatever the tool really takes its arguments for.
 */
export function valueOf(meaning: Meaning, place: number, root: string): string {
  const number = (place % PLACES) + 1;
  const quoted = (name: string) => shellQuote(`${root}/${name}`);
  const values: Record<Meaning, string> = {
    file: `${root}/file-${number}.txt`,
    newFile: `${root}/new-${number}.txt`,
    folder: `${root}/folder-${number}`,
    text: `${root}/text-${number}`,
    pattern: `${root}/sought`,
    // The one relative path is only read. It shows whether a way back keeps the command's working folder.
    command: `cat inner.txt 2>/dev/null; cat ${quoted("file-1.txt")} && echo more >> ${quoted("file-2.txt")}`,
  };
  return values[meaning];
}

/** The files that are there before a call. Each has every `text` as a line, and its own mark beside the `pattern`. */
export function trialFiles(root: string): Files {
  const names = NUMBERS.flatMap((number) => [`file-${number}.txt`, `folder-${number}/inner.txt`]);
  const texts = NUMBERS.map((_, place) => valueOf("text", place, root));
  const textOf = (name: string) => {
    const mark = markOf(name, root);
    // The mark is at both ends, so that a read of only some lines shows it too.
    return [`${valueOf("pattern", 0, root)} ${mark}`, mark, ...texts, mark, ""].join("\n");
  };
  return Object.fromEntries(names.map((name) => [name, textOf(name)]));
}

/** No call has this word among its arguments, so an output that has it took it from the file. */
function markOf(name: string, root: string): string {
  return `content-of-${basename(root)}-${name.replace(/\W/g, "-")}`;
}

/** The files of which an output has some content, as text or whole in Base64. */
export function filesShownIn(output: string, root: string): string[] {
  const isShown = ([name, text]: [string, string]) =>
    output.includes(markOf(name, root)) || output.includes(Buffer.from(text).toString("base64"));
  return Object.entries(trialFiles(root))
    .filter(isShown)
    .map(([name]) => name);
}

/** The files that are in a folder now. Links are not followed. */
export function filesIn(root: string, inside = ""): Files {
  const files: Files = {};
  if (!lstatSync(join(root, inside), { throwIfNoEntry: false })?.isDirectory()) return files;
  for (const entry of readdirSync(join(root, inside), { withFileTypes: true })) {
    const name = inside + entry.name;
    if (entry.isDirectory()) Object.assign(files, filesIn(root, `${name}/`));
    else if (entry.isFile()) files[name] = readFileSync(join(root, name), "utf8");
  }
  return files;
}

/** The files that were made, changed or removed. */
export function changedFiles(before: Files, after: Files): string[] {
  return Object.keys({ ...before, ...after }).filter((name) => before[name] !== after[name]);
}
