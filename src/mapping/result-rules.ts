import { compileAt, type Place } from "../json/rule-error";
import { fromFolder } from "../text/file-path";
import type { MappingContext, ToolCall, ToolResult } from "./tool-mapping";

/**
 * How a host tool's output becomes what Claude Code gives. The rules apply in the order in which they are listed here. In
 * their patterns, `^` and `$` are the ends of the whole text.
 */
export interface ResultRules {
  /** A regular expression. Output that matches it is a failure, though the host did not flag it. */
  errorWhen?: string;
  /** A regular expression. Output that matches it, such as the caption of an image, stays as it is. */
  keepWhen?: string;
  /** `[pattern, replacement]` pairs for the whole output, such as to strip a wrapper. The rules below skip a failure. */
  replace?: [string, string][];
  /** A regular expression for the host's own note at the end. The note stays, and the rules below skip it. */
  trailer?: string;
  /** Numbers the lines as Claude's Read does: from the call's `offset`, or from 1 if the host was not given it. */
  numberLines?: boolean;
  /** Each line starts with a path, which is given from the working folder where it lies below that. */
  relativePaths?: boolean;
  /** Rewrites a list of files or matches as Claude's Glob and Grep give it. */
  listing?: ListingRules;
}

/** How a host lists files or matches. The output is read line by line, and a line that fits no pattern stays. */
export interface ListingRules {
  /** Where the host's relative paths start: at the call's `path`, which is the default, or at the working folder. */
  from?: "path" | "cwd";
  /** A regular expression for a line that names, in the group `path`, the file of the lines below it. */
  heading?: string;
  /**
   * A regular expression for an entry, with the groups `path` (unless a heading gave it) and, for a match, `number`,
   * `text` and optionally `mark`, which is `-` on a line of context. The default takes the whole line as a path.
   */
  entry?: string;
}

/** Gives a host tool's result as Claude Code would. `call` is in Claude's names. */
export type ResultTranslator = (call: ToolCall, result: ToolResult, context?: MappingContext) => ToolResult;

interface Listing {
  from: ListingRules["from"];
  heading?: RegExp;
  entry: RegExp;
}

/** Compiles the `result` that stands at a place. */
export function compileResultRules(rules: ResultRules, place: Place): ResultTranslator {
  const compile = (key: string, source: string, flags = "u") =>
    compileAt({ ...place, pointer: `${place.pointer}/${key}` }, () => new RegExp(source, flags));
  const optional = (key: string, source?: string) => (source === undefined ? undefined : compile(key, source));
  const errorWhen = optional("errorWhen", rules.errorWhen);
  const keepWhen = optional("keepWhen", rules.keepWhen);
  const trailer = optional("trailer", rules.trailer);
  const replacements = (rules.replace ?? []).map(([source, replacement], index) => ({
    pattern: compile(`replace/${index}/0`, source, "gu"),
    replacement,
  }));
  const listing = rules.listing && {
    from: rules.listing.from,
    heading: optional("listing/heading", rules.listing.heading),
    entry: compile("listing/entry", rules.listing.entry ?? "^(?<path>[^]+)$"),
  };

  return (call, given, context) => {
    const result = errorWhen?.test(given.content) ? { ...given, isError: true } : given;
    if (keepWhen?.test(result.content)) return result;
    let content = result.content;
    for (const { pattern, replacement } of replacements) content = content.replace(pattern, replacement);
    if (result.isError) return { ...result, content };

    const end = trailer?.exec(content)?.index ?? content.length;
    let body = content.slice(0, end);
    if (rules.numberLines) body = numbered(body, call.input?.offset);
    if (rules.relativePaths)
      body = body
        .split("\n")
        .map((line) => fromCwd(line, context?.cwd))
        .join("\n");
    if (listing) body = listed(body, listing, call, context?.cwd);
    return { ...result, content: body + content.slice(end) };
  };
}

/** Claude Code 2.1.358 also numbers the empty line after a last line break, and drops the CR of a CRLF. */
function numbered(text: string, offset: unknown): string {
  if (text === "") return text;
  const first = typeof offset === "number" ? Math.max(1, Math.ceil(offset)) : 1;
  return text
    .split("\n")
    .map((line, index) => `${first + index}\t${line.replace(/\r$/, "")}`)
    .join("\n");
}

function listed(output: string, listing: Listing, call: ToolCall, cwd: string | undefined): string {
  const searched = listing.from !== "cwd" && typeof call.input?.path === "string" ? call.input.path : "";
  const entries: { line: string; path?: string; match?: string }[] = [];
  let heading: string | undefined;
  for (const line of output.split("\n")) {
    const named = listing.heading?.exec(line)?.groups?.path;
    if (named !== undefined) {
      heading = named;
      continue;
    }
    const groups = listing.entry.exec(line)?.groups;
    if (!groups) {
      entries.push({ line });
      continue;
    }
    const { path = heading, number, mark = ":", text = "" } = groups;
    entries.push({ line, path, match: number === undefined ? undefined : mark + number + mark + text });
  }

  // A host that searched one file for matches names it by its last part alone.
  const isOneFile = entries.every(
    ({ path, match }) => path === undefined || (match !== undefined && path === searched.split("/").at(-1)),
  );
  const folder = fromFolder(cwd ?? ".", (isOneFile ? searched.replace(/[^/]*$/, "") : searched) || ".");
  return entries
    .map(({ line, path, match = "" }) => (path === undefined ? line : fromCwd(fromFolder(folder, path), cwd) + match))
    .join("\n");
}

/** Claude Code gives a path from the working folder where it lies below that, and whole where it does not. */
function fromCwd(path: string, cwd: string | undefined): string {
  if (cwd === undefined) return path;
  const root = fromFolder(cwd, "./");
  return path.startsWith(root) ? path.slice(root.length) : path;
}
