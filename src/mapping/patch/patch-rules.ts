import type { JsonObject } from "../../json/record";
import { fromFolder } from "../../text/file-path";
import type { MappingContext, ToolCall } from "../tool-mapping";
import { BEGIN, END, HEADERS, pathProblem, type FileChange, type Hunk } from "../../conversation/patch/patch";
import { readPatch } from "../../conversation/patch/read-patch";

/** What stands in the way of an exact translation. */
interface PatchNotes {
  lossy: string[];
  unsupported: string[];
}

type Written = { text: string; lossy: string[] } | { refusal: string };

const WHOLE_LINES =
  "old_string: a patch changes whole lines. It fails on part of a line, takes the first match where there are " +
  "several, may match lines that differ in white space, and ends the file with a line break.";
const CARRIAGE_RETURN = "a patch may lose the carriage return at the end of a line.";

/** An Edit or a Write as the arguments of a tool that takes a patch in `argument`. */
export function patchToHost(call: ToolCall, argument: string): PatchNotes & { input?: JsonObject } {
  const written = writePatch(call);
  if ("refusal" in written) return { lossy: [], unsupported: [written.refusal] };
  return { input: { [argument]: written.text }, lossy: written.lossy, unsupported: [] };
}

function writePatch({ name, input }: ToolCall): Written {
  const needed = name === "Write" ? ["file_path", "content"] : ["file_path", "old_string", "new_string"];
  const missing = needed.find((argument) => typeof input[argument] !== "string");
  if (missing) return { refusal: `${missing}: a patch can't be made without it.` };
  const path = input.file_path as string;
  const problem = pathProblem(path);
  if (problem) return { refusal: `file_path: ${problem}` };
  if (name === "Write") return writeAsPatch(path, input.content as string);
  if (input.replace_all === true)
    return { refusal: "replace_all: a patch changes one place. Make an Edit for each, with its whole lines." };
  return editAsPatch(path, input.old_string as string, input.new_string as string);
}

function writeAsPatch(path: string, content: string): Written {
  const lines = linesOf(content);
  const lossy: string[] = [];
  if (content !== "" && !content.endsWith("\n")) lossy.push("content: a patch adds a line break at the end.");
  // Some hosts drop it, and others keep it.
  if (lines.at(-1) === "") lossy.push("content: a patch may lose an empty last line.");
  if (hasCarriageReturn(content)) lossy.push(`content: ${CARRIAGE_RETURN}`);
  return { text: patchText([`${HEADERS.add} ${path}`], [], lines), lossy };
}

/** Only the file can tell whether `oldText` is whole lines and is there once, so this is never exact. */
function editAsPatch(path: string, oldText: string, newText: string): Written {
  if (oldText === "")
    return { refusal: "old_string: a patch that adds a file would overwrite one that exists. Use Write." };
  if (oldText.trim() === "")
    return { refusal: "old_string: a patch can't find white space alone. Include the lines around it." };
  if (oldText === newText) return { refusal: "new_string: it is the same as old_string, so there is nothing to do." };
  const endsLine = oldText.endsWith("\n");
  if (endsLine && newText !== "" && !newText.endsWith("\n"))
    return { refusal: "new_string: a patch can't join it to the next line. Include that line in both texts." };
  // Where the old text stops short of its line break, that break follows the new text. Claude Code removes it too
  // if the new text is empty.
  const after = endsLine || newText === "" ? linesOf(newText) : newText.split("\n");
  const lossy = [WHOLE_LINES];
  if (hasCarriageReturn(newText)) lossy.push(`new_string: ${CARRIAGE_RETURN}`);
  return { text: patchText([`${HEADERS.update} ${path}`, "@@"], linesOf(oldText), after), lossy };
}

/** No line is written as context, since some hosts would take the context line ` *** End Patch` for the patch's end. */
function patchText(header: string[], removed: string[], added: string[]): string {
  return [BEGIN, ...header, ...removed.map((line) => `-${line}`), ...added.map((line) => `+${line}`), END].join("\n");
}

/** A patch as Claude's calls. Each path that it touches is the `file_path` of an Edit or a Write, for a policy to see. */
export function patchToClaude(text: string, context?: MappingContext): PatchNotes & { calls: ToolCall[] } {
  const patch = readPatch(text);
  if ("problem" in patch) return { calls: [], lossy: [], unsupported: [patch.problem] };
  const locate = (path: string) => (context?.cwd ? fromFolder(context.cwd, path) : path);
  const lossy = patch.changes.flatMap(lossesOf);
  if (text.includes("\r\n")) lossy.push("The patch has CRLF line ends, which are read as LF.");
  return { calls: patch.changes.flatMap((change) => callsFor(change, locate)), lossy, unsupported: [] };
}

function callsFor(change: FileChange, locate: (path: string) => string): ToolCall[] {
  if (change.action !== "update") {
    const content = change.action === "add" ? joinLines(change.lines) : "";
    return [{ name: "Write", input: { file_path: locate(change.path), content } }];
  }
  const paths = change.moveTo === undefined ? [change.path] : [change.path, change.moveTo];
  const edits = hunksOf(change.hunks).map(editOf);
  return paths.flatMap((path) => edits.map((edit) => ({ name: "Edit", input: { file_path: locate(path), ...edit } })));
}

/** An update with no lines still touches its file, so it counts as one empty hunk. */
function hunksOf(hunks: Hunk[]): Hunk[] {
  const filled = hunks.filter(({ before, after }) => before.length + after.length > 0);
  return filled.length > 0 ? filled : [{ before: [], after: [] }];
}

/** The last line break is left out, since a file may lack it, unless that would leave a text empty. */
function editOf({ before, after }: Hunk): JsonObject {
  const bare = { old_string: before.join("\n"), new_string: after.join("\n") };
  if (bare.old_string !== "" && bare.new_string !== "") return bare;
  return { old_string: joinLines(before), new_string: joinLines(after) };
}

function lossesOf(change: FileChange): string[] {
  const { path } = change;
  if (change.action === "add") return [];
  if (change.action === "delete") return [`${path}: the patch deletes the file, and a Write can only empty it.`];
  const losses: string[] = [];
  if (change.moveTo !== undefined)
    losses.push(`${path}: the patch moves the file to ${change.moveTo}. An Edit can't, so both paths are edited.`);
  if (change.hunks.some(({ isAnchored }) => isAnchored))
    losses.push(`${path}: the patch says where its lines are, and an Edit needs them to be there only once.`);
  if (hunksOf(change.hunks).some(({ before }) => before.length === 0))
    losses.push(`${path}: a hunk with no old lines adds to the end of the file, and an Edit can't.`);
  return losses;
}

function linesOf(text: string): string[] {
  return text === "" ? [] : text.replace(/\n$/, "").split("\n");
}

function joinLines(lines: readonly string[]): string {
  return lines.map((line) => `${line}\n`).join("");
}

function hasCarriageReturn(text: string): boolean {
  return /\r(\n|$)/.test(text);
}
