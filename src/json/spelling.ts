import type { Node } from "jsonc-parser";
import { parseExactly, stringifyExactly } from "./exact-numbers";
import { isRecord, obtain, type JsonObject } from "./record";

/** A value as it was read, and where it stands in its text. */
interface ParsedValue {
  value: unknown;
  node: Node;
  text: string;
  /** That of the whole text. */
  layout: Layout;
}

/** How to lay out what is new: the break before its closing bracket, and one step of indentation. */
interface Layout {
  lineBreak: string;
  step: string;
}

const ONE_LINE: Layout = { lineBreak: "", step: "" };

/** A copy that is made with `...` takes this key along, and so still knows its original. JSON has no such keys. */
const ORIGINAL = Symbol("original");
type Traced = { [ORIGINAL]?: ParsedValue };

/** Parses JSON so that {@link writeKeepingFormat} can give each value its spelling back. The result must not be mutated. */
export function parseKeepingFormat(text: string): unknown {
  const { parseTree } = require("jsonc-parser") as typeof import("jsonc-parser");
  const value = parseExactly(text);
  const [, lineBreak = "", step = ""] = /(\r?\n)([ \t]+)\S/.exec(text) ?? [];
  trace({ value, node: parseTree(text)!, text, layout: { lineBreak, step } });
  return value;
}

/**
 * Writes a value that was made from parsed ones. What it shares with them keeps its key order, its numbers, its escapes
 * and its spacing.
 *
 * @param like - The parsed value that it stands in for, where it is no copy of that.
 */
export function writeKeepingFormat(value: unknown, like?: unknown): string {
  const original = originalOf(value) ?? originalOf(like);
  return write(value, original, original?.layout ?? ONE_LINE);
}

function originalOf(value: unknown): ParsedValue | undefined {
  return typeof value === "object" ? (value as Traced | null)?.[ORIGINAL] : undefined;
}

function trace(parsed: ParsedValue): void {
  if (!parsed.node.children) return;
  (parsed.value as Traced)[ORIGINAL] = parsed;
  for (const child of childrenOf(parsed).values()) trace(child);
}

/** By index or key. Of a key that is given twice the last counts, as for `JSON.parse`. */
function childrenOf({ value, node, text, layout }: ParsedValue): Map<string | number, ParsedValue> {
  return new Map(
    node.children!.map((child, index) => {
      const isProperty = child.type === "property";
      const key = isProperty ? (child.children![0]!.value as string) : index;
      const valueNode = isProperty ? child.children![1]! : child;
      return [key, { value: (value as JsonObject)[key], node: valueNode, text, layout }];
    }),
  );
}

function endOf({ offset, length }: Node): number {
  return offset + length;
}

/** One item or property to write, and its place in the original, if it has one. */
interface Member {
  /** The key and its colon. */
  prefix: string;
  value: unknown;
  original?: ParsedValue;
}

function write(value: unknown, inPlaceOf: ParsedValue | undefined, layout: Layout): string {
  const original = originalOf(value) ?? inPlaceOf;
  if (original && Object.is(original.value, value))
    return original.text.slice(original.node.offset, endOf(original.node));
  const isList = Array.isArray(value);
  if (!isList && !isRecord(value)) return stringifyExactly(value ?? null);

  const isLike = original?.node.type === (isList ? "array" : "object") && original.node.children!.length > 0;
  const model = isLike ? original : undefined;
  const members = isList ? itemsOf(value, model) : propertiesOf(value, model, layout);
  const [open, close] = isList ? "[]" : "{}";
  if (members.length === 0) return `${open}${close}`;

  const { first, between, last, before } = model ? gapsOf(model) : newGaps(layout);
  const lineBreak = /\r?\n[ \t]*$/.exec(between)?.[0];
  const inner = lineBreak && layout.step ? { lineBreak, step: layout.step } : ONE_LINE;
  const texts = members.map((member, index) => {
    const gap = index === 0 ? first : (before.get(member.original?.node) ?? between);
    return gap + member.prefix + write(member.value, member.original, inner);
  });
  return `${open}${texts.join("")}${last}${close}`;
}

/** The text around the members of an array or an object. `before` has it for each value of the model but the first. */
interface Gaps {
  first: string;
  between: string;
  last: string;
  before: Map<Node | undefined, string>;
}

/** Thousands of new entries may be written like one entry with thousands of blocks, so that is studied only once. */
function oncePerModel<T>(study: (model: ParsedValue) => T): (model: ParsedValue) => T {
  const known = new WeakMap<Node, T>();
  return (model) => obtain(known, model.node, () => study(model));
}

function newGaps({ lineBreak, step }: Layout): Gaps {
  return { first: lineBreak + step, between: `,${lineBreak}${step}`, last: lineBreak, before: new Map() };
}

const gapsOf = oncePerModel(({ node, text }): Gaps => {
  const before = new Map<Node | undefined, string>();
  const children = node.children!;
  for (const [index, child] of children.entries()) {
    const valueNode = child.type === "property" ? child.children![1] : child;
    if (index > 0) before.set(valueNode, text.slice(endOf(children[index - 1]!), child.offset));
  }
  const first = text.slice(node.offset + 1, children[0]!.offset);
  const [between = `,${first}`] = before.values();
  return { first, between, last: text.slice(endOf(children.at(-1)!), endOf(node) - 1), before };
});

function shapeOf(value: unknown): string {
  return isRecord(value) ? Object.keys(value).join() : typeof value;
}

const itemsByShape = oncePerModel((list) => {
  const byShape = new Map<string, ParsedValue[]>();
  for (const item of childrenOf(list).values()) obtain(byShape, shapeOf(item.value), () => []).push(item);
  return byShape;
});

/** An item that has lost track of its original is written like the next one of its shape that has gone. */
function itemsOf(items: unknown[], model: ParsedValue | undefined): Member[] {
  const kept = new Set(items.map((item) => originalOf(item)?.node));
  const passed = new Map<string, number>();

  function nextGone(shape: string): ParsedValue | undefined {
    const alike = (model && itemsByShape(model).get(shape)) ?? [];
    let index = passed.get(shape) ?? 0;
    while (index < alike.length && kept.has(alike[index]!.node)) index++;
    passed.set(shape, index + 1);
    return alike[index];
  }
  return items.map((value) => ({ prefix: "", value, original: originalOf(value) ?? nextGone(shapeOf(value)) }));
}

/** In the model's order, since an object puts the keys that look like integers first. New keys come last. */
function propertiesOf(object: JsonObject, model: ParsedValue | undefined, { step }: Layout): Member[] {
  const originals = model ? childrenOf(model) : new Map<string, ParsedValue>();
  const keys = new Set([...originals.keys(), ...Object.keys(object)] as string[]);
  return [...keys]
    .filter((key) => Object.hasOwn(object, key) && object[key] !== undefined)
    .map((key) => {
      const original = originals.get(key);
      const prefix = original?.text.slice(original.node.parent!.offset, original.node.offset);
      return { prefix: prefix ?? `${JSON.stringify(key)}:${step && " "}`, value: object[key], original };
    });
}
