import { ANY_FILE, type Action, type CommandForms } from "./action";
import { normalise, type Folders } from "./paths";
import { parseShell, type ShellCommand, type ShellWord } from "./shell-syntax";
import { afterOptions, hasOption, isOption, operandsOf, programOf } from "./shell-words";
import { isShell, programFacts, SAFE_VARIABLES, type Access, type ProgramFacts } from "./vocabulary";

/** Past these, a command is not looked into any further, and no pattern allows it. */
const MAX_DEPTH = 32;
const MAX_FOLDERS = 16;
/** Claude Code asks about a longer command, whatever the rules say. */
const MAX_ALLOWED_LENGTH = 10_000;

const DEVICES = /^\/dev\/(null|stdin|stdout|stderr|fd\/\d+)$/;
const UNKNOWN: Action = { needed: true };
const joined = (words: readonly ShellWord[], form: "text" | "value") => words.map((word) => word[form]).join(" ");

/** Each simple command of a shell command, behind wrappers and inside other shells too, and each file that it opens. */
export function shellActions(source: string, folders: Folders): Action[] {
  const actions: Action[] = [];
  const files: { access: Access; word: ShellWord; needed: boolean; command?: CommandForms; isMention?: boolean }[] = [];
  const cwds = new Set([folders.cwd]);
  let hasMoved = false;

  /** `within`: the commands that it stands in. A rule that spells one of those out exactly allows all inside it. */
  function addScript(text: string, within: string[], depth: number): void {
    const script = parseShell(text);
    if (!script.isKnown || script.commands.length === 0) actions.push(UNKNOWN);
    for (const file of script.files) files.push({ ...file, needed: true });
    for (const command of script.commands) addCommand(command, within, depth);
  }

  function addCommand({ assignments, words, stdin }: ShellCommand, within: string[], depth: number): void {
    if (depth > MAX_DEPTH) {
      actions.push(UNKNOWN);
      return;
    }
    const [name, ...args] = words;
    const program = name ? programOf(name) : "";
    const facts = programFacts(program);
    const whole = [...assignments, ...words];
    const isPlain = assignments.every(({ value }) => SAFE_VARIABLES.includes(value.split("=", 1)[0]!));
    const rest =
      facts.wraps && !hasOption(args.slice(0, 1), facts.unless) ? afterOptions(args, facts).slice(facts.operands) : [];
    const isRisky =
      facts.exactOnly ||
      name?.isGlob ||
      hasOption(facts.wraps ? args.slice(0, args.length - rest.length) : args, facts.risky);
    const command = {
      any: [...spellings(whole), ...spellings(words), `${program} ${joined(args, "value")}`.trim()],
      safe: isRisky ? [] : [...spellings(whole, true), ...(isPlain ? spellings(words, true) : [])],
      exact: [...within, joined(whole, "text")],
    };
    if (facts.hasSubcommands) command.any.push(`${program} ${joined(afterOptions(args, facts), "value")}`);
    const isTransparent =
      facts.wraps === "transparently" && rest.length > 0 && name!.value === program && isPlain && !isRisky;
    actions.push({ needed: !isTransparent, command });

    if (facts.changesFolder) addFolder(operandsOf(args, facts)[0]);
    for (const [access, word] of filesOf(args, facts))
      files.push({ access, word, needed: Boolean(facts.needsFiles), command });
    for (const word of facts.files || facts.wraps ? [] : args) {
      const named = { ...word, value: word.value.replace(/^-[\w-]+=/, "") };
      for (const access of ["read", "edit"] as const)
        files.push({ access, word: named, needed: false, isMention: true });
    }
    if (facts.recurses || hasOption(args, facts.recursesWith))
      actions.push({ needed: false, file: { access: "read", paths: [], isKnown: false } });
    const scripts = scriptsOf(program, args, facts, stdin);
    if (facts.wraps === "as a script") scripts.push(joined(rest, "value"));
    else if (rest.length > 0) addCommand({ ...splitAssignments(rest), stdin }, command.exact, depth + 1);
    for (const script of scripts) addScript(script, command.exact, depth + 1);
    for (const inner of commandsIn(args, facts))
      addCommand({ assignments: [], words: inner, stdin: [] }, command.exact, depth + 1);
    // A shell with neither a script nor a file runs whatever is piped into it.
    if (isShell(program) && scripts.length === 0 && operandsOf(args, facts).length === 0) actions.push(UNKNOWN);
  }

  function addFolder(target: ShellWord | undefined): void {
    hasMoved = true;
    for (const cwd of [...cwds]) if (cwds.size < MAX_FOLDERS) cwds.add(pathOf(target?.value ?? "~", cwd));
  }

  const pathOf = (value: string, cwd: string) =>
    normalise(value.replace(/^\$(HOME\b|\{HOME\})/, "~").replace(/^\$(PWD\b|\{PWD\})/, "."), { ...folders, cwd });

  addScript(source, [], 0);
  // After a `cd`, a relative path could be in any folder that the command has been in.
  for (const { access, word, needed, command, isMention } of files) {
    if (DEVICES.test(word.value)) continue;
    const isKnown =
      !word.isGlob && !word.isDynamic && !word.value.startsWith("~") && (!hasMoved || word.value.startsWith("/"));
    // An argument may be a folder, which `secrets/**` covers by what is inside it.
    const paths = [...cwds].flatMap((cwd) =>
      (needed ? [word.value] : [word.value, `${word.value || "."}/${ANY_FILE}`]).map((one) => pathOf(one, cwd)),
    );
    actions.push({
      needed,
      isMention,
      command: needed ? undefined : command,
      file: { access, paths, isKnown: isKnown || Boolean(isMention) },
    });
  }
  // The whole line is an action too, so that a deny such as `curl * | sh` can match across commands.
  const line = { any: [source.trim()], safe: [], exact: [] };
  return [...actions, { needed: source.length > MAX_ALLOWED_LENGTH, command: line, isLine: true }];
}

/** As written, and without quotes. For an allow, `"npm test"` as one word is not `npm test`. */
function spellings(words: readonly ShellWord[], isAllow = false): string[] {
  const unquoted = isAllow && words.some(({ value }) => /^$|\s/.test(value)) ? [] : [joined(words, "value")];
  return [joined(words, "text"), ...unquoted];
}

/** Parts the leading assignments from the command, as in what follows `env` in `env A=1 command`. */
function splitAssignments(words: readonly ShellWord[]): Pick<ShellCommand, "assignments" | "words"> {
  const start = words.findIndex(({ value }) => !/^\w+=/.test(value));
  return start < 0
    ? { assignments: [...words], words: [] }
    : { assignments: words.slice(0, start), words: words.slice(start) };
}

function scriptsOf(
  program: string,
  args: readonly ShellWord[],
  facts: ProgramFacts,
  stdin: readonly string[],
): string[] {
  const at = args.findIndex((word) =>
    (isShell(program) ? ["-c"] : (facts.script ?? [])).some((option) => isOption(word, option)),
  );
  if (at < 0) return isShell(program) ? [...stdin] : [];
  return (isShell(program) ? afterOptions(args.slice(at), { valued: ["-o", "-O"] }) : args.slice(at + 1))
    .slice(0, 1)
    .map(({ value }) => value);
}

/** The commands that stand among a program's arguments, such as the one in `find -exec rm {} ;`. */
function commandsIn(args: readonly ShellWord[], { runs = [] }: ProgramFacts): ShellWord[][] {
  const commands: ShellWord[][] = [];
  let open: ShellWord[] | undefined;
  for (const word of args) {
    if (!open && runs.includes(word.value)) {
      open = [];
      commands.push(open);
    } else if (word.value === ";" || word.value === "+") {
      open = undefined;
    } else {
      open?.push(word);
    }
  }
  return commands;
}

function filesOf(args: readonly ShellWord[], facts: ProgramFacts): [Access, ShellWord][] {
  if (!facts.files) return [];
  const words = operandsOf(args, facts).slice(hasOption(args, facts.unless) ? 0 : facts.operands);
  const accesses: Access[] = hasOption(args, facts.editsWith) ? ["read", "edit"] : facts.files;
  return words.flatMap((word, index) =>
    (facts.lastFile && index === words.length - 1 ? [facts.lastFile] : accesses).map((access): [Access, ShellWord] => [
      access,
      word,
    ]),
  );
}
