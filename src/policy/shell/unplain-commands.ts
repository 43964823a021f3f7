import type { Action, CommandForms } from "../action";
import { below, normalise, type Folders } from "../paths";
import type { ShellWord } from "./word";

// What a pack with `plainCommandsOnly` holds back. Each case is one that Claude Code 2.1.358 asks about although an allow
// rule matches, as e2e/offline/policy.test.mjs shows.

/** A glob could expand to an option that makes these write or run something. */
const WARY_OF_GLOBS = ["find", "sed", "sort"];
const WARY_OF_OPTIONS = ["cp", "mv"];
/** The vocabulary gives these no files, but their operands are read. */
const SEARCHERS = ["find"];
/** Another folder may hold hooks that these would run. */
const WARY_OF_FOLDERS = ["git"];

/**
 * What a call needs besides its own actions, if only plain commands may be allowed by a pattern.
 *
 * @param guardsReads - Whether any deny or ask is about reading a file.
 */
export function unplainActions(actions: readonly Action[], folders: Folders, guardsReads: boolean): Action[] {
  const commands = actions.flatMap(({ command, file }) => (command?.invocation && !file ? command : []));
  if (commands.length === 0) return [];
  const moves = commands.flatMap(({ invocation }) => {
    if (!invocation!.facts.changesFolder) return [];
    const target = invocation!.operands[0]?.value ?? "~";
    const path = normalise(target, folders);
    return path === folders.cwd ? [] : { path, isRelative: !/^[/~]/.test(target) };
  });
  const files = actions.flatMap(({ file, isMention }) => (file && !isMention ? file : []));
  const searched = commands.flatMap(({ invocation }) =>
    SEARCHERS.includes(invocation!.program) ? invocation!.operands : [],
  );
  const reads = [
    ...files.flatMap(({ access, paths }) => (access === "read" ? paths : [])),
    ...searched.map(({ value }) => normalise(value, folders)),
  ];
  const labels = commands.flatMap(unplainParts);

  if (moves.length > 0 && files.some(({ access }) => access === "edit"))
    labels.push("an edit after a change of folder");
  if (moves.length > 0 && commands.some(({ invocation }) => WARY_OF_FOLDERS.includes(invocation!.program)))
    labels.push("version control after a change of folder");
  const mayRead = reads.length > 0 || commands.some(({ invocation }) => invocation!.facts.files);
  if (guardsReads && mayRead && moves.some(({ isRelative }) => isRelative))
    labels.push("a read after a change to a relative folder");

  const outside = [...moves.map(({ path }) => path), ...reads].filter(
    (path) => below(folders.project ?? folders.cwd, path) === undefined,
  );
  return [
    ...labels.map((label) => ({ label: `${label}, where only plain commands are allowed`, needed: true })),
    ...outside.map((path): Action => ({
      label: "a read outside the project",
      needed: true,
      file: { access: "read", paths: [path], isKnown: true },
    })),
  ];
}

function unplainParts({ invocation, words = [] }: CommandForms): string[] {
  const { program, facts, options } = invocation!;
  const edits = facts.files?.includes("edit") || facts.lastFile === "edit";
  const parts: string[] = [];
  if (words.some(({ isFromList }) => isFromList)) parts.push("a brace list");
  if (words.some(hasUnplainVariable)) parts.push("a variable");
  if (words.some(({ isGlob }) => isGlob) && (edits || WARY_OF_GLOBS.includes(program)))
    parts.push(`a glob given to ${program}`);
  if (options.length > 0 && WARY_OF_OPTIONS.includes(program)) parts.push(`an option of ${program}`);
  return parts;
}

/** `$HOME` is plain, and so is a number such as `$?` amid quoted text. */
function hasUnplainVariable({ text, isDynamic }: ShellWord): boolean {
  if (isDynamic) return /\$(?!HOME\b)/.test(text);
  return /^"\$\{?[?$#!]\}?"$/.test(text) || /\$\{?[?$#!]/.test(text.replace(/"[^"]*"|'[^']*'|\\./g, ""));
}
