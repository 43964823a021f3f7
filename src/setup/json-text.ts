import {
  createScanner,
  findNodeAtLocation,
  parseTree,
  printParseErrorCode,
  type JSONPath,
  type Node,
  type ParseError,
} from "jsonc-parser";
import { attributed, InputError } from "../text/input-error";

/**
 * The text of a JSON file with comments. jsonc-parser's own edits lay out the neighbouring lines anew and drop comments,
 * so these only add text, or take away just what adding would have put there.
 */
export class JsonText {
  private root: Node;
  private readonly newline: string;
  private readonly indent: string;

  constructor(
    public text: string,
    readonly source: string,
  ) {
    this.root = this.parse();
    this.newline = text.includes("\r\n") ? "\r\n" : "\n";
    this.indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  }

  /** Whether a text has nothing but spaces and comments. */
  static isBlank(text: string): boolean {
    const scanner = createScanner(text, true);
    scanner.scan();
    return scanner.getTokenOffset() >= text.length;
  }

  nodeAt(path: JSONPath): Node | undefined {
    return findNodeAtLocation(this.root, path);
  }

  textOf({ offset, length }: Node): string {
    return this.text.slice(offset, offset + length);
  }

  /** Adds a value at the end of an array, or with a key to an object. */
  append(container: Node, value: unknown, key?: string): void {
    const outer = this.indentAt(container.offset);
    const inner = outer + this.indent;
    const close = container.offset + container.length - 1;
    const end = this.text.slice(0, close).trimEnd().length;
    const last = container.children!.at(-1);
    const item = (key === undefined ? "" : `${JSON.stringify(key)}: `) + this.print(value, inner);
    // What stands before the bracket stays there, unless an empty container has to be opened up.
    const closing = last || this.text.slice(end, close).includes("\n") ? "" : this.newline + outer;
    const comma = last && this.commaAfter(last);
    const added = this.newline + inner + item + (comma ? "," : "") + closing;
    this.text = this.text.slice(0, end) + added + this.text.slice(end);
    if (last && !comma) this.splice(endOf(last), endOf(last), ",");
    this.root = this.parse();
  }

  /** Takes an item out of its array, or a value with its key out of its object. */
  remove(node: Node): void {
    const item = node.parent!.type === "property" ? node.parent! : node;
    const siblings = item.parent!.children!;
    const previous = siblings[siblings.indexOf(item) - 1];
    const ownComma = this.commaAfter(item);
    const earlierComma = previous && !ownComma ? this.commaAfter(previous) : undefined;
    if (ownComma) this.splice(ownComma, ownComma + 1);
    const lead = this.text.slice(0, item.offset).trimEnd();
    // The line break before the item may be what ends a comment.
    const needsBreak = /\/\/[^\n]*$/.test(lead.slice(previous ? endOf(previous) : item.parent!.offset));
    const hasBreak = /^[ \t]*\r?\n/.test(this.text.slice(endOf(item)));
    this.splice(needsBreak && !hasBreak ? item.offset : lead.length, endOf(item));
    if (earlierComma) this.splice(earlierComma, earlierComma + 1);
    this.root = this.parse();
  }

  replace(node: Node, value: unknown): void {
    this.replaceText(node, this.print(value, this.indentAt(node.offset)));
  }

  replaceText(node: Node, text: string): void {
    this.splice(node.offset, endOf(node), text);
    this.root = this.parse();
  }

  private splice(start: number, end: number, text = ""): void {
    this.text = this.text.slice(0, start) + text + this.text.slice(end);
  }

  private commaAfter(node: Node): number | undefined {
    const scanner = createScanner(this.text, true);
    scanner.setPosition(endOf(node));
    scanner.scan();
    return this.text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
  }

  private indentAt(offset: number): string {
    return /^[ \t]*/.exec(this.text.slice(this.text.lastIndexOf("\n", offset) + 1))![0];
  }

  private print(value: unknown, indent: string): string {
    return JSON.stringify(value, null, this.indent).replaceAll("\n", this.newline + indent);
  }

  private parse(): Node {
    const errors: ParseError[] = [];
    const root = attributed(this.source, () => parseTree(this.text, errors, { allowTrailingComma: true }));
    const [first] = errors;
    if (!first) return root!;
    const lines = this.text.slice(0, first.offset).split("\n");
    const cause = printParseErrorCode(first.error).replace(/\B[A-Z]/g, " $&");
    throw new InputError(
      `${this.source}:${lines.length}:${lines.at(-1)!.length + 1}`,
      `not JSON: ${cause.toLowerCase()}`,
    );
  }
}

function endOf({ offset, length }: Node): number {
  return offset + length;
}
