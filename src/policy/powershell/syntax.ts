import type { ShellCommand, ShellScript } from "../shell/syntax";
import type { ShellWord } from "../shell/word";
import { readCommand, type PowerShellWord } from "./cmdlets";

// PowerShell's own parser needs .NET. This one finds the commands, their words and their redirections. Whatever else
// a script does makes it unknown, which no pattern allows.

const SPACE = /(?:[^\S\r\n]|`\r?\n|<#[^]*?#>|#[^\r\n]*)+/y;
const STATEMENT_END = /&&|\|\||[;&\r\n]/y;
/** What may stand before a command: an assignment, the head of a loop, a keyword or an operator that calls it. */
const LEAD = /(?:\[[\w.[\]]+\])?\$[\w:.]+\s*(?:[-+*/]?=|\sin\s)|\w+\s*=|(?:return|throw|\.)\s/iy;
const CALL_OPERATOR = /&(?!&)/y;
const REDIRECTION = /[\d*]?>>?(?:&\d)?/y;
const HERE_STRING = /@(['"])[^\S\n]*\n([^]*?)\r?\n\1@/y;
const SINGLE_QUOTED = /'((?:[^']|'')*)'/y;
const GROUP = /[$@]?\(|@?\{/y;
const WORD_END = /[\s;|&,)}]/;
const CONSTANT = /\$(?:true|false|null)\b/iy;
const VARIABLE = /\$(?:\{[^}]*\}|[\w:?]+)/y;
/** Past this, what a script evaluates is not looked into. */
const MAX_DEPTH = 32;

/** Parses a PowerShell script into the shape of a bash one. It never throws. */
export function parsePowerShell(source: string): ShellScript {
  const script: ShellScript = { commands: [], files: [], pipelines: [], isKnown: true };
  try {
    new Reader(source, script, 0).statements();
  } catch {
    // The script is nested past the limit, so a part of it is unread.
    Object.assign(script, { isKnown: false, isCutShort: true });
  }
  return script;
}

/** The script that a command hands to PowerShell or to cmd.exe, whose commands are read in the same way. */
export function scriptForPowerShell(program: string, words: readonly ShellWord[]): string | undefined {
  const name = program.toLowerCase();
  if (!["pwsh", "powershell", "cmd"].includes(name)) return undefined;
  const values = words.slice(1).map(({ value }) => value);
  const encoded = values.findIndex((value) => /^-(e|ec|en\w*)$/i.test(value));
  const start = values.findIndex((value) => /^(--?c(om\w*)?|\/\/?[ck])$/i.test(value));
  if (start >= 0) return values.slice(start + 1).join(" ");
  if (encoded >= 0) return decode(values[encoded + 1] ?? "");
  // Windows PowerShell takes a command where pwsh takes a file.
  return name === "powershell" && /^[^-]/.test(values[0] ?? "") ? values.join(" ") : undefined;
}

function decode(base64: string): string | undefined {
  try {
    return new TextDecoder("utf-16le").decode(Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)));
  } catch {
    // PowerShell refuses it too.
    return undefined;
  }
}

class Reader {
  private readonly source: string;
  private at = 0;

  constructor(
    source: string,
    private readonly script: ShellScript,
    private depth: number,
  ) {
    // PowerShell takes typographic quotes and dashes for plain ones.
    this.source = source
      .replace(/[\u2018-\u201b]/g, "'")
      .replace(/[\u201c-\u201e]/g, '"')
      .replace(/(?<=\s)[\u2013-\u2015]/g, "-");
  }

  /** Reads up to the bracket that closes a group, or else to the end. */
  statements(closer?: string): void {
    if (++this.depth > MAX_DEPTH) throw new RangeError("The script is nested too deeply.");
    while (this.at < this.source.length && this.source[this.at] !== closer) {
      const start = this.at;
      this.pipeline();
      if (this.take(STATEMENT_END) || this.at > start) continue;
      // A bracket that closes nothing.
      this.script.isKnown = false;
      this.at++;
    }
    this.at++;
    this.depth--;
  }

  private pipeline(): void {
    const stages: ShellCommand[][] = [];
    do {
      const first = this.script.commands.length;
      this.command(stages.length > 0);
      stages.push(this.script.commands.slice(first));
    } while (this.take(/\s*\|(?!\|)\s*/y));
    if (stages.length > 1) this.script.pipelines.push(stages);
  }

  private command(isPiped: boolean): void {
    const { script } = this;
    const first = script.commands.length;
    this.take(SPACE);
    while (this.take(LEAD)) {
      script.isKnown = false;
      this.take(SPACE);
    }
    this.take(CALL_OPERATOR);
    const words = this.words();
    if (words.length === 0) return;
    const { command, runs } = readCommand(words, isPiped);
    // A variable that is left out of the POSIX words could still hold a path, as a splatted one does.
    if (runs) new Reader(runs, script, this.depth).statements();
    if (runs !== undefined || words.some(({ isDynamic }) => isDynamic)) script.isKnown = false;
    script.commands.push({
      ...command,
      isFed: isPiped || runs !== undefined,
      substituted: script.commands.slice(first),
    });
  }

  private words(): PowerShellWord[] {
    const words: PowerShellWord[] = [];
    for (;;) {
      this.take(SPACE);
      const redirection = this.take(REDIRECTION)?.[0];
      if (redirection?.includes("&")) continue;
      const continuesList = Boolean(this.take(/,\s*/y));
      this.take(SPACE);
      const word = this.word();
      if (word.text === "") return words;
      if (!redirection) words.push({ ...word, continuesList });
      else if (word.text.toLowerCase() !== "$null") this.script.files.push({ access: "edit", word });
    }
  }

  private word(): ShellWord {
    const start = this.at;
    const word = { text: "", value: "", isDynamic: /^@\w/.test(this.source.slice(start, start + 2)), isGlob: false };
    while (this.at < this.source.length && !WORD_END.test(this.source[this.at]!)) {
      const isFirstPart = this.at === start;
      if (!isFirstPart && (this.source[this.at] === ">" || /^`[\r\n]/.test(this.source.slice(this.at, this.at + 2))))
        break;
      // An argument that starts with a quote ends with it.
      if (this.quotedText(word)) {
        if (isFirstPart) break;
      } else if (!this.group(word, GROUP)) this.character(word);
    }
    // Cmdlets expand wildcards themselves, in quotes or not.
    return { ...word, text: this.source.slice(start, this.at), isGlob: /[*?]/.test(word.value) };
  }

  private quotedText(word: ShellWord): boolean {
    const here = this.take(HERE_STRING);
    if (here) {
      if (here[1] === "'") word.value += here[2];
      else new Reader(here[2]!, this.script, this.depth).expandable(word);
      return true;
    }
    const single = this.take(SINGLE_QUOTED);
    if (single) word.value += single[1]!.replaceAll("''", "'");
    else if (this.take(/"/y)) this.expandable(word, '"');
    else return false;
    return true;
  }

  /** Text in which variables and `$(…)` are evaluated. */
  private expandable(word: ShellWord, quote?: string): void {
    while (this.at < this.source.length) {
      if (quote && this.take(/""/y)) word.value += quote;
      else if (quote && this.take(/"/y)) return;
      else if (!this.group(word, /\$\(/y)) this.character(word);
    }
    if (quote) this.script.isKnown = false;
  }

  private group(word: ShellWord, opener: RegExp): boolean {
    const opened = this.take(opener)?.[0];
    if (!opened) return false;
    this.statements(opened.endsWith("(") ? ")" : "}");
    this.script.isKnown = false;
    word.isDynamic = true;
    word.value += "$_";
    return true;
  }

  private character(word: ShellWord): void {
    const constant = this.take(CONSTANT)?.[0];
    const variable = constant ? undefined : this.take(VARIABLE)?.[0];
    if (variable) word.isDynamic = true;
    word.value += constant ?? variable ?? this.take(/`?([^])/y)![1];
  }

  private take(pattern: RegExp): RegExpExecArray | undefined {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.source) ?? undefined;
    if (match) this.at = pattern.lastIndex;
    return match;
  }
}
