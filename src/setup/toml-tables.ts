import { getStaticTOMLValue, ParseError, parseTOML, type AST } from "toml-eslint-parser";
import { isRecord, own, type JsonObject } from "../json/record";
import { attributedError, InputError } from "../text/input-error";

/** A table's header or a line, and the part of its key that names one of the tables. */
interface Mention {
  name: string;
  statement: AST.TOMLTable | AST.TOMLKeyValue;
  key: AST.TOMLBare | AST.TOMLQuoted | undefined;
}

/** The tables in one table of a TOML file. An edit leaves the rest of the text as it is. */
export class TomlTables {
  private program: AST.TOMLProgram;

  constructor(
    public text: string,
    private readonly source: string,
    private readonly at: readonly string[],
  ) {
    this.program = this.parse("not TOML");
  }

  values(): JsonObject {
    const table = this.at.reduce<unknown>((value, key) => own(value, key), getStaticTOMLValue(this.program));
    return isRecord(table) ? table : {};
  }

  /** Adds a table with one text in it, at the end of the file. */
  add(name: string, field: string, value: string): void {
    const lines = [
      "",
      `[${[...this.at, name].map(keyText).join(".")}]`,
      `${keyText(field)} = ${JSON.stringify(value)}`,
      "",
    ];
    this.splice(this.text.length, this.text.length, lines.join(this.text.includes("\r\n") ? "\r\n" : "\n"));
  }

  /** Takes away what {@link add} would have put there. */
  remove(name: string): void {
    for (const { statement } of this.mentionsOf(name)) {
      const [start, end] = statement.range;
      const lineEnd = end + /^[ \t]*(\r?\n)?/.exec(this.text.slice(end))![0].length;
      const lead = this.text.slice(0, start);
      const shorterLead = lead.replace(/\r?\n$/, "");
      const isBreakSpare = lineEnd === this.text.length || /(^|\n)$/.test(shorterLead);
      this.splice(isBreakSpare ? shorterLead.length : start, lineEnd, "");
    }
  }

  rename(name: string, newName: string): void {
    for (const { key } of this.mentionsOf(name)) if (key) this.splice(...key.range, keyText(newName));
  }

  /** The last comes first, so that an edit moves none of those that are still to come. */
  private mentionsOf(name: string): Mention[] {
    return this.program.body[0].body
      .flatMap((statement) => this.mentionsIn(statement, []))
      .filter((mention) => mention.name === name)
      .reverse();
  }

  private mentionsIn(statement: Mention["statement"], above: readonly string[]): Mention[] {
    const path = [...above, ...getStaticTOMLValue(statement.key)];
    const name = path[this.at.length];
    if (name === undefined)
      return statement.type === "TOMLTable" ? statement.body.flatMap((line) => this.mentionsIn(line, path)) : [];
    if (this.at.some((key, index) => key !== path[index])) return [];
    return [{ name, statement, key: statement.key.keys[this.at.length - above.length] }];
  }

  private splice(start: number, end: number, text: string): void {
    this.text = this.text.slice(0, start) + text + this.text.slice(end);
    this.program = this.parse(`write ${this.at.join(".")} as a [table], so that toolpact can add to it`);
  }

  private parse(problem: string): AST.TOMLProgram {
    try {
      return parseTOML(this.text, { tomlVersion: "1.1" });
    } catch (error) {
      if (!(error instanceof ParseError)) throw attributedError(this.source, error);
      throw new InputError(`${this.source}:${error.lineNumber}:${error.column + 1}`, `${problem}: ${error.message}`);
    }
  }
}

function keyText(key: string): string {
  return /^[\w-]+$/.test(key) ? key : JSON.stringify(key).replaceAll("\x7f", "\\u007f");
}
