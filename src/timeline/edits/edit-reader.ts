import type { Toolpact } from "../../container/create-toolpact";
import { TOOL_MAPPING } from "../../container/tokens";
import { BEGIN, type FileChange } from "../../conversation/patch/patch";
import { readPatch } from "../../conversation/patch/read-patch";
import { isRecord, nonEmpty, obtain, own, type JsonObject } from "../../json/record";
import type { ToolCall, ToolMapping } from "../../mapping/tool-mapping";
import { fromFolder } from "../../text/file-path";
import { attributed } from "../../text/input-error";
import { cutText } from "../cut-text";
import { fieldsOf } from "../fields";
import type { FileEdit } from "../model";
import { diffLines } from "./diff-lines";
import { shellPatches, type PatchText } from "./shell-patches";

const EDIT_TOOLS = ["Edit", "MultiEdit", "Write", "NotebookEdit"];

/** What the mappings know of a tool's name. */
interface Tool {
  isShell: boolean;
  /** Each gives a call in Claude's spelling. There is one for each host in which the tool edits files. */
  translators: ((call: ToolCall) => ToolCall[])[];
}

/**
 * Tells what a call does to files, in any host's spelling. Most formats do not say whose tools they hold, so each host
 * that has a tool of that name is asked.
 */
export class EditReader {
  private readonly tools = new Map<string, Tool>();
  /** The folder of the first call. A file below it is named from there. */
  private root: string | undefined;

  constructor(private readonly toolpact: Toolpact) {}

  /** The input must be whole: a patch that has lost its middle has lost files. */
  editsOf(name: string, input: unknown, cwd: string | undefined): FileEdit[] {
    if (!isRecord(input)) return [];
    const { isShell, translators } = obtain(this.tools, name, () => this.lookUp(name));
    const place = (path: string) => this.nameOf(cwd ? fromFolder(cwd, path) : fromFolder(".", path));
    if (isShell) return shellPatches(input).flatMap((patch) => patchEdits(patch, place));

    const readings = translators.map((translate) => translate({ name, input }).flatMap(replacementsOf));
    const replacements = readings.find((some) => some.some(({ after }) => after !== "")) ?? readings.find(hasAny) ?? [];
    // A patch says more than its translation can: which files it moves or deletes. A written file may hold one, too.
    const isContent = (text: string) => replacements.some(({ before, after }) => text === before || text === after);
    const patch = Object.values(input).find((value): value is string => typeof value === "string" && isPatch(value));
    if (patch && hasAny(replacements) && !isContent(patch)) return patchEdits({ text: patch, folder: "." }, place);
    return replacementEdits(replacements, input, place);
  }

  /** Is told the working folder of each entry or event. */
  noteFolder(cwd: string | undefined): void {
    this.root ??= cwd?.replace(/[\\/]$/, "");
  }

  private nameOf(path: string): string {
    const { root } = this;
    const isBelow = root && path.startsWith(root) && /[\\/]/.test(path.charAt(root.length));
    return isBelow ? path.slice(root.length + 1) : path;
  }

  private lookUp(name: string): Tool {
    if (name === "Bash") return { isShell: true, translators: [] };
    if (EDIT_TOOLS.includes(name)) return { isShell: false, translators: [(call) => [call]] };
    const hosts = new Set(this.toolpact.container.resolveAll<ToolMapping>(TOOL_MAPPING).map(({ host }) => host));
    const mappings = Array.from(hosts, (host) => this.toolpact.mapping(host));
    const editors = mappings.filter((mapping) => EDIT_TOOLS.includes(mapping.toClaudeName(name)));
    return {
      isShell: editors.length === 0 && mappings.some((mapping) => mapping.toClaudeName(name) === "Bash"),
      translators: editors.map(
        (mapping) => (call) => attributed(`the mapping of ${mapping.host}`, () => mapping.toClaude(call)).calls,
      ),
    };
  }
}

/** One text that takes the place of another. With no `before`, it is all that the file holds. */
interface Replacement {
  path: string;
  before?: string;
  after: string;
}

type Place = (path: string) => string;

const hasAny = (list: readonly unknown[]) => list.length > 0;
const isPatch = (text: string) => text.includes(BEGIN) && "changes" in readPatch(text);

/** Reads a call in Claude's spelling. MultiEdit has a list of edits, and a notebook's old cell is not on record. */
function replacementsOf({ name, input }: ToolCall): Replacement[] {
  const path = nonEmpty(input.file_path ?? input.notebook_path);
  if (path === undefined) return [];
  if (name === "Write") return typeof input.content === "string" ? [{ path, after: input.content }] : [];
  if (name === "NotebookEdit") return [{ path, before: "", after: nonEmpty(input.new_source) ?? "" }];
  const candidates: unknown[] = Array.isArray(input.edits) ? input.edits : [input];
  return candidates.flatMap((candidate) => {
    const [before, after] = [own(candidate, "old_string"), own(candidate, "new_string")];
    return typeof before === "string" && typeof after === "string" ? { path, before, after } : [];
  });
}

function replacementEdits(replacements: readonly Replacement[], input: JsonObject, place: Place): FileEdit[] {
  const fields = hasAny(replacements) ? fieldsOf(input).filter(({ isText }) => isText) : [];
  return replacements.map(({ path, before, after }) => {
    const shownFields = fields.filter(({ text }) => text === before || text === after).map((field) => field.path);
    const edit = { path: place(path), shownFields, ...diffOf(diffLines(before ?? "", after)) };
    return before === undefined ? { ...edit, action: "write", text: cutText(after) } : { ...edit, action: "update" };
  });
}

function patchEdits({ text, folder }: PatchText, place: Place): FileEdit[] {
  const patch = readPatch(text);
  if ("problem" in patch) return [];
  const placed = (path: string) => place(fromFolder(folder, path));
  return patch.changes.map((change) => {
    const edit: FileEdit = { action: change.action, path: placed(change.path), ...diffOf(linesOf(change)) };
    if (change.action !== "update" || change.moveTo === undefined) return edit;
    return { ...edit, path: placed(change.moveTo), movedFrom: edit.path };
  });
}

function linesOf(change: FileChange): string[] {
  if (change.action === "delete") return [];
  if (change.action === "add") return change.lines.map((line) => `+${line}`);
  return change.lines[0]?.trim() === "@@" ? change.lines.slice(1) : change.lines;
}

function diffOf(lines: readonly string[]): Pick<FileEdit, "text" | "added" | "removed"> {
  const count = (sign: string) => lines.filter((line) => line.startsWith(sign)).length;
  return { text: cutText(lines.join("\n")), added: count("+"), removed: count("-") };
}
