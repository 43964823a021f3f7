import { readPatch } from "../../conversation/patch/read-patch";
import { ANY_FILE, type Action, type CommandForms, type Glob } from "../action";
import { expandBraces } from "./brace-lists";
import { hasRole, valuesOf, type Invocation } from "./invocation";
import { below, normalise, pathOfFileUrl } from "../paths";
import type { ShellWord } from "./word";
import type { Access } from "../vocabulary";

/** Past this many, the folder that a command is in counts as unknown. */
const MAX_FOLDERS = 16;
const DEVICES = /^\/dev\/(null|stdin|stdout|stderr|fd\/\d+)$/;
const BOTH: Access[] = ["read", "edit"];
const UNREAD_PATCH: ShellWord = { text: "", value: "(the files of a patch)", isDynamic: true, isGlob: false };

/** A word that names a file. */
interface FileUse {
  access: Access;
  word: ShellWord;
  /** `needs`: it needs an allow of its own. `opens`: a deny fires on it. `mentions`: it only holds back an allow. */
  how: "needs" | "opens" | "mentions";
  command?: CommandForms;
  /** A person is asked if it can't be known, and so could be a guarded file. */
  asks?: boolean;
  /** All that is below it is used too. */
  recurses?: "visible" | "all";
  /** Of what is below it, only the files with these names are read. */
  picks?: string[];
  /** The folder that its command ran in, if each `cd` before it is sure to have run. */
  cwd: string;
}

/** Gathers the files of a shell command, and the folders that it has been in. */
export class ShellFiles {
  private readonly uses: FileUse[] = [];
  private readonly cwds: Set<string>;
  private cwd: string;
  private hasMoved = false;
  private areMovesSure = true;
  private areMovesKnown = true;

  constructor(
    cwd: string,
    private readonly home: string,
  ) {
    this.cwd = cwd;
    this.cwds = new Set([cwd]);
  }

  addRedirection(access: Access, word: ShellWord): void {
    this.uses.push({ access, word, how: "needs", cwd: this.cwd });
  }

  changeFolder({ program, operands: [target] }: Invocation, isSure: boolean): void {
    const value = target?.value ?? "~";
    this.hasMoved = true;
    this.areMovesSure &&= isSure;
    this.areMovesKnown &&=
      !target?.isDynamic && !target?.isGlob && value !== "-" && (Boolean(target) || program === "cd");
    this.cwd = this.pathOf(value, this.cwd);
    for (const cwd of [...this.cwds]) {
      if (this.cwds.size < MAX_FOLDERS) this.cwds.add(this.pathOf(value, cwd));
      else this.areMovesKnown = false;
    }
  }

  addCommand(invocation: Invocation, command: CommandForms): void {
    const { facts, options } = invocation;
    if (facts.printsOnly) return;
    const add = (access: Access, word: ShellWord, more?: Partial<FileUse>) =>
      this.uses.push({ access, word, how: facts.needsFiles ? "needs" : "opens", command, cwd: this.cwd, ...more });
    const mention = (word: ShellWord) => {
      for (const piece of piecesOf(word)) for (const access of BOTH) add(access, piece, { how: "mentions" });
    };

    for (const { value, roles } of options) {
      if (!value) continue;
      const access = BOTH.find((one) => roles.includes(one));
      if (access) add(access, { ...value, value: value.value.replace(/^@/, "") });
      if (roles.includes("glob") && !value.value.startsWith("!"))
        add("read", { ...value, value: `**/${value.value}`, isGlob: true });
      if (!roles.some((role) => ["pattern", "script", "glob", "into"].includes(role))) mention(value);
    }
    if (!facts.files || hasRole(invocation, "stop")) {
      if (!facts.changesFolder) invocation.operands.forEach(mention);
      return;
    }

    const words = invocation.operands.slice(hasRole(invocation, "pattern") ? 0 : facts.operands);
    const recurses = hasRole(invocation, "recursive") ? "all" : facts.recurses;
    const picks = facts.recurses ? namesPickedBy(invocation) : undefined;
    const here = { text: ".", value: ".", isDynamic: false, isGlob: false };
    if (recurses && words.length === 0) add("read", here, { recurses, picks });
    const [folder] = valuesOf(invocation, "into");
    const target = folder ?? (facts.lastFile && words.length > 1 ? words.pop() : undefined);
    for (const word of words) {
      for (const access of hasRole(invocation, "inPlace") ? BOTH : facts.files) add(access, word, { recurses, picks });
      // `host:.env` and `if=.env` name a file inside the word.
      if (/[:=@]/.test(word.value)) mention(word);
      const name = word.value.replace(/\/+$/, "").replace(/^.*\//s, "");
      if (!target) continue;
      const copy = { ...word, value: `${target.value}/${name}`, isDynamic: word.isDynamic || target.isDynamic };
      // In `cp a b`, only the disk knows whether b is a folder. `b.json` is taken for none.
      if (folder || words.length > 1 || /(\/|(^|\/)(\.\.?|~))$/.test(target.value)) add("edit", copy, { recurses });
      else if (!/[^./]\.\w{2,}$/.test(target.value)) add("edit", copy, { recurses, how: "mentions" });
    }
    if (target) add(facts.lastFile ?? "edit", target);
  }

  /** A patch edits each file that it names. One that is piped in, or can't be read, could edit any. */
  addPatch(operands: readonly ShellWord[], stdin: readonly string[], command: CommandForms): void {
    const texts = [...operands.map(({ value }) => value), ...stdin];
    const paths = texts.length > 0 ? texts.flatMap(pathsOfPatch) : [UNREAD_PATCH];
    for (const word of paths)
      this.uses.push({ access: "edit", word, how: "opens", asks: true, command, cwd: this.cwd });
  }

  actions(project: string): Action[] {
    const actions: Action[] = [];
    for (const use of this.uses) if (!DEVICES.test(use.word.value)) actions.push(...this.actionsOf(use, project));
    return actions;
  }

  private actionsOf(use: FileUse, project: string): Action[] {
    const { access, word, how, asks, command, recurses } = use;
    const label = `the ${access} of ${JSON.stringify(word.value)}`;
    // A redirection is not placed among the commands, so it could be in any folder that the script has been in.
    const cwds = this.areMovesSure && command ? [use.cwd] : [...this.cwds];
    const paths = cwds.map((cwd) => this.pathOf(word.value, cwd));
    const isRelative = !/^[/~]/.test(word.value);
    const globs = (reach: Glob["reach"], suffix = "", matchesDots = false) =>
      paths.map((path) => ({ pattern: path + suffix, matchesDots, reach }));

    if (how === "needs") {
      // Claude Code asks about each of these.
      const isKnown = !word.isGlob && !word.isDynamic && !word.value.startsWith("~") && !(this.hasMoved && isRelative);
      const file = { access, paths, isKnown, globs: word.isGlob ? globs("aimed") : [] };
      return [{ label, needed: true, file }];
    }
    const isKnown = !word.isDynamic && !/^~[^/]/.test(word.value) && (this.areMovesKnown || !isRelative);
    // An argument may be a folder, which `secrets/**` covers by what is inside it.
    const withContents: string[] = [];
    for (const path of paths) withContents.push(path, `${path === "/" ? "" : path}/${ANY_FILE}`);
    // A program may expand a glob that the shell has left alone.
    const hasWildcard = word.isGlob || (how === "mentions" && /[*?]/.test(word.value));
    const file = { access, paths: withContents, isKnown, globs: hasWildcard ? globs("aimed") : [] };
    const actions: Action[] = [{ label, needed: false, isMention: how === "mentions", asks, command, file }];
    const doubt = (reached: Glob[], more?: Partial<Action>) =>
      actions.push({
        label,
        needed: false,
        isMention: true,
        command,
        file: { access, paths: [], globs: reached, isKnown },
        ...more,
      });
    if (word.isGlob) doubt(globs("any"));
    if (recurses && access === "read") {
      // ripgrep's globs pick dot files too, but whoever asks for `*.ts` is not after `.env.ts`.
      const picked = use.picks?.flatMap((name) => globs("any", `/**/${name}`, !/^\*\.\w+$/.test(name)));
      doubt(picked ?? globs("any", "/**", recurses === "all"), {
        searched: isKnown && !word.value.endsWith("/") ? paths : undefined,
      });
    }
    // Nearly any folder could hold a `.env`, and to remove or fill one is seldom about that file.
    if (recurses && access === "edit") {
      // But where a rule names a place in a folder, the folder's removal surely takes it away.
      const { program, subcommands = [] } = command?.invocation ?? {};
      doubt(globs("placed", "/**", recurses === "all"), { asks: (subcommands[0] ?? program) === "rm" });
    }
    if (access !== "edit" || how === "mentions") return actions;

    const outside = paths.filter((path) => !isKnown || below(project, path) === undefined);
    const exactly = { any: [], safe: [], exact: command!.exact };
    return actions.concat(
      outside.map((path) => ({
        label: `${label}, which is outside the project`,
        needed: true,
        command: exactly,
        file: { access, paths: [path], isKnown },
      })),
    );
  }

  private pathOf(value: string, cwd: string): string {
    const path = pathOfFileUrl(value) ?? withoutFolderVariable(value);
    return normalise(path, { cwd, home: this.home });
  }
}

function withoutFolderVariable(path: string): string {
  if (!path.startsWith("$")) return path;
  return path.replace(/^\$(HOME\b|\{HOME\})/, "~").replace(/^\$(PWD\b|\{PWD\})/, ".");
}

/** The last names of the globs that limit a search, as in `rg -g '*.ts'`. It is undefined if any file may be read. */
function namesPickedBy(invocation: Invocation): string[] | undefined {
  const globs = valuesOf(invocation, "glob").filter(({ value }) => !value.startsWith("!"));
  if (globs.length === 0) return undefined;
  return globs.flatMap(({ value }) => expandBraces(value) ?? "*").map((glob) => glob.replace(/^.*\//s, "") || "*");
}

function pathsOfPatch(text: string): ShellWord[] {
  const patch = readPatch(text);
  if ("problem" in patch) return [UNREAD_PATCH];
  const paths = patch.changes.flatMap((change) =>
    change.action === "update" && change.moveTo !== undefined ? [change.path, change.moveTo] : change.path,
  );
  // In a here-document whose mark is not quoted, the shell would put other text in the place of these.
  return paths.map((path) => ({ text: path, value: path, isDynamic: /[$`\\]/.test(path), isGlob: false }));
}

/** A word, and the paths that could be inside it, as in `HEAD:.env`, `@.env`, `if=.env` or a volume. */
function piecesOf(word: ShellWord): ShellWord[] {
  const { value } = word;
  if (/^[a-z][\w+.-]+:\/\//i.test(value)) return pathOfFileUrl(value) === undefined ? [] : [word];
  // Prose, such as a commit message, is not searched.
  const inside = /\s/.test(value) ? [] : value.split(/[:=@,;<]/);
  return [...new Set([value, ...inside])].filter(Boolean).map((piece) => ({ ...word, value: piece }));
}
