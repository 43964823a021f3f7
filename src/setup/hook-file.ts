import { getNodeValue, type Node } from "jsonc-parser";
import { isDeepStrictEqual } from "node:util";
import type { HookFile } from "../agents/agent-setup";
import { pointerTo } from "../json/pointer";
import type { JsonObject } from "../json/record";
import { InputError } from "../text/input-error";
import type { PlannedFile } from "./file-plan";
import type { TouchedFile } from "./guarded-projects";
import { JsonText } from "./json-text";
import { isGateCommand } from "./shell-gate";

/** An entry's place in the list of an event. */
export interface EntryPlace {
  event: string;
  index: number;
  /** Whether all of it is toolpact's. */
  isOwn: boolean;
}

/**
 * Plans that a file has just these entries of toolpact's, by event, and leaves the rest of it alone. What had to be made
 * or opened up for them is noted in `before`, and is put back once nothing is left in it.
 */
export function planHooks(
  file: PlannedFile,
  { at, initial = {} }: HookFile,
  wanted: ReadonlyMap<string, JsonObject>,
  before: TouchedFile["before"],
): void {
  const newText = `${JSON.stringify(initial, null, 2)}\n`;
  let text = file.after ?? "";
  if (JsonText.isBlank(text)) {
    if (wanted.size === 0) return;
    // A comment on the last line must not swallow the object.
    const added = (text.trim() === "" ? "" : "\n") + newText;
    before.file = file.after === undefined ? null : added;
    text += added;
  }
  const json = new JsonText(text, file.path);
  const events = eventsIn(json, at);
  for (const event of new Set([...events, ...wanted.keys()])) setEntry(json, [...at, event], wanted.get(event), before);
  for (const event of events) restoreIfEmpty(json, [...at, event], before);
  for (let depth = at.length; depth >= 0; depth--) restoreIfEmpty(json, at.slice(0, depth), before);

  file.after = json.text;
  if (before.file === null && json.text === newText) file.after = undefined;
  else if (before.file && json.text.endsWith(before.file)) file.after = json.text.slice(0, -before.file.length);
}

/** Every entry of a hook file, in order. */
export function entryPlaces(text: string | undefined, source: string, { at }: HookFile): EntryPlace[] {
  if (text === undefined || JsonText.isBlank(text)) return [];
  const json = new JsonText(text, source);
  return eventsIn(json, at).flatMap((event) =>
    json.nodeAt([...at, event])!.children!.map((entry, index) => ({ event, index, isOwn: ownPart(entry) === entry })),
  );
}

function eventsIn(json: JsonText, at: readonly string[]): string[] {
  const properties = containerAt(json, at, "object")?.children ?? [];
  return properties.flatMap(({ children: [key, value] = [] }) => (value?.type === "array" ? key!.value : []));
}

function setEntry(json: JsonText, path: string[], entry: JsonObject | undefined, before: TouchedFile["before"]): void {
  let isThere = false;
  // From the end, so that a removal moves none of the entries that are still to come.
  for (let index = (containerAt(json, path, "array")?.children!.length ?? 0) - 1; index >= 0; index--) {
    const found = json.nodeAt([...path, index])!;
    const own = ownPart(found);
    if (!own) continue;
    if (!entry || isThere || own !== found) json.remove(own);
    else {
      isThere = true;
      if (!isSameJson(getNodeValue(found), entry)) json.replace(found, entry);
    }
  }
  if (entry && !isThere) json.append(openUp(json, path, [], before), entry);
}

/** What is toolpact's of an entry: all of it, or only one hook if the user has put others beside that. */
function ownPart(entry: Node): Node | undefined {
  if (entry.type === "string") return isGateCommand(entry.value) ? entry : undefined;
  const own = entry.children?.map(ownPart).find(Boolean);
  if (!own) return undefined;
  const isWholeChild = own.parent === entry;
  const isShared = entry.type === "array" && entry.children!.length > 1;
  return isWholeChild && !isShared ? entry : own;
}

/** The container at a path, which is made if there is none. */
function openUp(json: JsonText, path: string[], empty: object, before: TouchedFile["before"]): Node {
  const found = json.nodeAt(path);
  if (found?.children!.length === 0) before[pointerOf(path)] = json.textOf(found);
  if (found) return found;
  json.append(openUp(json, path.slice(0, -1), {}, before), empty, path.at(-1));
  before[pointerOf(path)] = null;
  return json.nodeAt(path)!;
}

function restoreIfEmpty(json: JsonText, path: string[], before: TouchedFile["before"]): void {
  const node = json.nodeAt(path);
  const original = before[pointerOf(path)];
  if (!node || original === undefined || node.children!.length > 0) return;
  delete before[pointerOf(path)];
  // A comment that the user has written there since is kept.
  const withoutSpace = (text: string) => text.replace(/\s/g, "").slice(1, -1);
  if (withoutSpace(json.textOf(node)) !== withoutSpace(original ?? "")) return;
  if (original === null) json.remove(node);
  else json.replaceText(node, original);
}

/** It throws if the path leads through anything but objects, or through a key that stands twice. */
function containerAt(json: JsonText, path: readonly string[], type: "object" | "array"): Node | undefined {
  const place = `${json.source}: ${pointerOf(path) || "its top level"}`;
  const parent = path.length > 0 ? containerAt(json, path.slice(0, -1), "object") : undefined;
  const namesakes = parent?.children!.filter(({ children }) => children![0]!.value === path.at(-1)) ?? [];
  if (namesakes.length > 1) throw new InputError(place, "this key stands twice. Join the two.");
  const node = json.nodeAt([...path]);
  if (node && node.type !== type) throw new InputError(place, `must be an ${type}`);
  return node;
}

function pointerOf(path: readonly string[]): string {
  return path.reduce((pointer, key) => pointerTo(pointer, key), "");
}

/** An agent that saves its settings may put the keys in another order. */
function isSameJson(one: unknown, other: unknown): boolean {
  return isDeepStrictEqual(JSON.parse(JSON.stringify(one)), JSON.parse(JSON.stringify(other)));
}
