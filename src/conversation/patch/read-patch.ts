import { shown } from "../../json/schema";
import { BEGIN, END, END_OF_FILE, HEADERS, MOVE, pathProblem, type FileChange, type Hunk } from "./patch";

/** A patch's changes, or why it can't be read. */
export type ReadPatch = { changes: FileChange[] } | { problem: string };

type Update = Extract<FileChange, { action: "update" }>;

const ACTIONS = ["add", "delete", "update"] as const;
/** The first line may say which of the host's environments the paths are in. */
const ENVIRONMENT = /^\s*\*\*\* Environment ID:\s*\S/;
const HEREDOC = /^(?:cat\s+)?<<['"]?(\w+)['"]?\s*$/;

/**
 * Reads a patch with the slack that the format's owner allows: a heredoc around it, CRLF, and white space around its markers.
 * A line that it can't place fails the whole patch, since a host might find a file there.
 */
export function readPatch(text: string): ReadPatch {
  const lines = withoutHeredoc(text.trim().split(/\r?\n/));
  if (lines[0]?.trim() !== BEGIN) return { problem: `A patch must start with "${BEGIN}".` };
  if (lines.at(-1)?.trim() !== END) return { problem: `A patch must end with "${END}".` };
  const changes: FileChange[] = [];
  for (const [index, line] of lines.slice(1, -1).entries()) {
    if (index === 0 && ENVIRONMENT.test(line)) continue;
    const problem = readLine(line, changes);
    if (problem) return { problem: `Line ${index + 2} of the patch, ${shown(line, 60)}: ${problem}` };
  }
  return changes.length > 0 ? { changes } : { problem: "The patch names no file." };
}

function withoutHeredoc(lines: string[]): string[] {
  const delimiter = HEREDOC.exec(lines[0]!)?.[1];
  return delimiter !== undefined && lines.at(-1)!.endsWith(delimiter) ? lines.slice(1, -1) : lines;
}

/** Adds a line to the changes, or says what is wrong with it. */
function readLine(line: string, changes: FileChange[]): string | undefined {
  const current = changes.at(-1);
  // In an update, a leading space marks a line of context, whatever follows it.
  const marker = current?.action === "update" ? line.trimEnd() : line.trim();
  const action = ACTIONS.find((candidate) => marker.startsWith(HEADERS[candidate]));
  if (action) {
    const path = pathAfter(HEADERS[action], marker);
    changes.push(emptyChange(action, path));
    return pathProblem(path);
  }
  if (current?.action === "update") return readUpdateLine(line, current);
  if (current?.action === "add" && line.startsWith("+")) current.lines.push(line.slice(1));
  else if (marker !== "") return 'expected the header of a file, or in a new file a line led by "+".';
  return undefined;
}

function emptyChange(action: FileChange["action"], path: string): FileChange {
  if (action === "add") return { action, path, lines: [] };
  return action === "update" ? { action, path, hunks: [], lines: [] } : { action, path };
}

function pathAfter(header: string, marker: string): string {
  return marker.slice(header.length).replace(/^ /, "");
}

function readUpdateLine(line: string, update: Update): string | undefined {
  const marker = line.trimEnd();
  if (marker.startsWith(MOVE) && update.moveTo === undefined && update.hunks.length === 0) {
    update.moveTo = pathAfter(MOVE, marker);
    return pathProblem(update.moveTo);
  }
  update.lines.push(line);
  if (marker.startsWith("@@")) {
    update.hunks.push({ before: [], after: [], isAnchored: marker !== "@@" });
    return undefined;
  }
  if (marker === END_OF_FILE) {
    lastHunk(update).isAnchored = true;
    return undefined;
  }
  // An empty line is an empty line of context whose space was lost.
  const sign = line[0] ?? " ";
  if (!" -+".includes(sign)) return 'expected "@@", or a line led by a space, "-" or "+".';
  if (sign !== "+") lastHunk(update).before.push(line.slice(1));
  if (sign !== "-") lastHunk(update).after.push(line.slice(1));
  return undefined;
}

/** The first hunk needs no `@@` line. */
function lastHunk({ hunks }: Update): Hunk {
  if (hunks.length === 0) hunks.push({ before: [], after: [] });
  return hunks.at(-1)!;
}
