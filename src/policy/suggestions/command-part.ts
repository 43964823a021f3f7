import { shorten } from "../../text/printable";
import { ANY_FILE, type Action, type CommandForms } from "../action";
import { withoutSearchesOfFiles } from "../doubts";
import { normalise, type Folders } from "../paths";
import type { Invocation } from "../shell/invocation";
import type { ShellWord } from "../shell/word";
import { contentRefusal, placeRefusal } from "./file-part";
import { harmlessUseOf, type HarmlessUse } from "./harmless-commands";
import type { Part, Reason, Wish } from "./part";

const MAX_PATTERN_LENGTH = 120;
const MAX_PROGRAM_LENGTH = 40;
/** A word that means the same with or without quotes. */
const PLAIN_WORD = /^[\w@%+=:,./-]+$/;
/** A pattern has no way to escape a `*`, and a person can't check what the terminal doesn't show. */
const WRITABLE = /^[ -)+-~]+$/;

/** Git shows the contents of a file that it is given, and its other operands look just like files. */
const KEY_FILE = /(\.(env|key|pem|p12|pfx|tfvars|tfstate)|\/id_[a-z\d]+)$/i;

// These three only choose the words of a refusal. Whatever is not listed as harmless is refused anyway.
const SHELLS = /^(pwsh|powershell|cmd|fish|t?csh|nu|eval|\.)$/;
const INTERPRETERS =
  /^(python|pypy|py|node|deno|bun|tsx|ts-node|ruby|perl|php|lua|java|[gmn]?awk|sed|ssh|docker (run|exec))[\d.]*$/;
const DESTROYERS =
  /^(rm|rmdir|mv|cp|dd|ln|tee|shred|unlink|truncate|ch(mod|own|grp)|p?kill(all)?|git (push|reset|clean|checkout|restore|rebase|rm)|kubectl delete)$/;

/** A command's program, with its subcommand. */
export function programOf({ program, subcommands, facts, operands }: Invocation): string {
  const unlisted = facts.subcommands ? operands[0]?.value : undefined;
  const name = [program, subcommands[0] ?? unlisted].filter(Boolean).join(" ");
  return shorten(name || "(an assignment)", MAX_PROGRAM_LENGTH);
}

/**
 * One simple command of a shell command.
 *
 * @param actions - All that the call does, among which are this command's files.
 */
export function commandPart(command: CommandForms, actions: readonly Action[], folders: Folders): Part {
  const { invocation, words = [] } = command as CommandForms & { invocation: Invocation };
  const program = programOf(invocation);
  const values = words.map(({ value }) => value);
  const harmless = harmlessUseOf(values);
  // An option stands before the subcommand, as in `git -C elsewhere status`.
  if (!harmless && values[0] === invocation.program && harmlessUseOf(program.split(" ")))
    return { program, refusal: "options" };
  if (!harmless || command.posixTwin !== undefined) return { program, refusal: dangerOf(program, invocation) };

  const { start, use } = harmless;
  if (words.some(({ isDynamic }) => isDynamic)) return { program, refusal: "unread" };
  const fits = (word: string) => (word.startsWith("-") ? use.option : use.operand)?.test(word);
  // The engine gives no safe form to a command with a risky option.
  if (command.safe.length === 0 || !values.slice(start.length).every(fits)) return { program, refusal: "options" };
  const pattern = words.map((word) => (PLAIN_WORD.test(word.value) ? word.value : word.text)).join(" ");
  const exact = [pattern, words.map(({ text }) => text).join(" ")].find((one) => command.safe.includes(one));
  // A variable such as PATH or LD_PRELOAD stands before it.
  if (exact === undefined) return { program, refusal: "options" };
  if (exact.length > MAX_PATTERN_LENGTH || !WRITABLE.test(exact) || words.some(expands))
    return { program, refusal: "notExact" };

  const name = start.join("-");
  const wish: Wish = { name, kind: "command", tool: "Bash", patterns: [exact] };
  const own = actions.filter((action) => action.file && action.command === command);
  const refusal = invocation.facts.changesFolder ? moveRefusal(invocation, folders) : filesRefusal(own, use, folders);
  // From another folder, the same words would name another file.
  const climbs = values.some((word) => /(^|[/:])\.\.(\/|$)/.test(word));
  return { program, wish, refusal: climbs ? "outside" : refusal };
}

function expands({ isGlob, isFromList }: ShellWord): boolean {
  return isGlob || Boolean(isFromList);
}

function dangerOf(program: string, { facts }: Invocation): Reason {
  if (facts.shell || SHELLS.test(program)) return "shell";
  if (facts.wraps || INTERPRETERS.test(program)) return "runsCode";
  return DESTROYERS.test(program) ? "destroys" : "unknown";
}

function moveRefusal({ operands }: Invocation, folders: Folders): Reason | undefined {
  return operands.length === 1 ? placeRefusal(normalise(operands[0]!.value, folders), folders) : "outside";
}

function filesRefusal(actions: Action[], { showsContents }: HarmlessUse, folders: Folders): Reason | undefined {
  for (const { file, isMention } of withoutSearchesOfFiles(actions, undefined)) {
    if (!file!.isKnown) return "unread";
    // It searches all that a folder holds.
    if (file!.globs?.length) return "secret";
    const refusalOf = showsContents && !isMention ? contentRefusal : placeRefusal;
    for (const path of file!.paths.filter((one) => !one.endsWith(ANY_FILE))) {
      const refusal = refusalOf(path, folders) ?? (KEY_FILE.test(path) ? "secret" : undefined);
      if (refusal) return refusal;
    }
  }
  return undefined;
}
