import { listOf } from "../json/record";
import type { CompiledRule } from "./compile-rule";
import type { JudgedCall } from "./conditions/condition";
import { below, normalise } from "./paths";

/** Stands for any name, in a path that is made up to try a rule on. */
const FILLER = "_";

/**
 * The files of a rule that a Grep could read, as ripgrep's globs. Each place where a pattern might hold is tried on the
 * rule itself, so that only the rule knows its anchors and its other conditions.
 */
export function hiddenGlobsOf(rule: CompiledRule, call: JudgedCall): string[] {
  const { folders, input } = call;
  const { cwd, project = cwd, home, otherRoots = [] } = folders;
  const folder = normalise(typeof input.path === "string" ? input.path : ".", folders);
  const holdsAt = (glob: string) => {
    const file = { access: "read" as const, paths: [normalise(`${folder}/${sampleOf(glob)}`, folders)], isKnown: true };
    return rule.matches(call, { label: glob, needed: false, file });
  };
  const patterns = listOf(rule.written.path);
  const exceptions = patterns.filter((pattern) => pattern.startsWith("!")).map((pattern) => pattern.slice(1));
  const bases = [project, cwd, home, ...otherRoots, ...(rule.root ? [normalise(rule.root, folders)] : [])];

  function globsOf(pattern: string): string[] {
    const own = segmentsOf(pattern);
    const whole = own.join("/");
    // A pattern that ends in a slash holds for what is in that folder, and for no file of that name.
    const holds = (glob: string) => holdsAt(glob) || holdsAt(`${glob}/**`);
    const isAnywhere = own.length > 0 && holds(`${FILLER}/${FILLER}/${whole}`);
    const inFolder = bases
      .flatMap((base) => endingsOf([...literal(base).split("/").filter(Boolean), ...own], folder))
      .filter((ending) => !(isAnywhere && `/${ending}`.endsWith(`/${whole}`)));
    const placed = [...new Set(isAnywhere || whole === "" ? inFolder : [whole, ...inFolder])]
      .filter(holds)
      .flatMap((glob) => startsOf(folder, cwd, project).map((start) => start + glob));
    if (!isAnywhere) return placed;
    const spared = exceptions.filter((name) => /^[\w.-]+$/.test(name) && !holdsAt(name));
    return [...withoutNames(whole, spared).map((glob) => `**/${glob}`), ...placed];
  }

  return patterns
    .filter((pattern) => !pattern.startsWith("!"))
    .flatMap(globsOf)
    .map(inAnyCase);
}

/** ripgrep matches a glob from the folder that it runs in, which differs by host, and outside it by the whole path. */
function startsOf(folder: string, cwd: string, project: string): string[] {
  const starts = [folder, cwd, project].map((root) => below(root, folder) ?? `**${folder}`);
  return [...new Set(starts)].map((start) =>
    start
      .split("/")
      .map((name) => (name === "**" ? name : literal(name)))
      .join("/")
      .replace(/(?<=[^/])$/, "/"),
  );
}

/** A pattern's names, after its anchor. */
function segmentsOf(pattern: string): string[] {
  const slashed = pattern.replace(/\\(?=[\w.]|\*\*)/g, "/").replace(/^(~|[a-z]:)\//i, "");
  const names = slashed
    .replace(/\\([*?[\]])/g, "[$1]")
    .replaceAll("\\", "")
    .split("/");
  const segments = names.filter((name) => !["", ".", ".."].includes(name));
  return segments[0] === "**" && segments.length > 1 ? segments.slice(1) : segments;
}

const literal = (path: string) => path.replace(/[*?[\]]/g, "[$&]");

/** The parts of an absolute pattern that could lie below a folder. */
function endingsOf(segments: readonly string[], folder: string): string[] {
  const name = folder.replace(/^.*\//s, "").toLowerCase();
  const couldBeFolder = (segment = "") => /[*?[]/.test(segment) || segment.toLowerCase() === name;
  return segments.flatMap((_, at) => (couldBeFolder(segments[at - 1]) ? segments.slice(at).join("/") : []));
}

/** A path that a glob matches. */
function sampleOf(glob: string): string {
  return glob.replace(/\[([!^]?)(.)[^\]]*\]|\*+|\?/g, (_, not?: string, first?: string) =>
    first && !not ? first : FILLER,
  );
}

/**
 * ripgrep has no exception to an exclusion, so `.env.*` but for `.env.example` is spelt as the names that part from that
 * one at each letter. Any other exception is left out of the search along with the guarded files.
 */
function withoutNames(glob: string, names: readonly string[]): string[] {
  const start = /^([\w.-]*)\*$/.exec(glob)?.[1]?.toLowerCase();
  const spared = names.map((name) => name.toLowerCase());
  if (start === undefined || !spared.some((name) => name.startsWith(start))) return [glob];
  const next = [
    ...new Set(spared.filter((name) => name.startsWith(start)).flatMap((name) => name[start.length] ?? [])),
  ];
  // A dash is itself only at the end of a class.
  const letters = [...next.filter((char) => char !== "-"), ...next.filter((char) => char === "-")].join("");
  return [
    ...(start === "" || spared.includes(start) ? [] : [start]),
    next.length > 0 ? `${start}[!${letters}]*` : `${start}?*`,
    ...next.flatMap((char) => withoutNames(`${start}${char}*`, spared)),
  ];
}

/** A deny or an ask ignores case. Spaces, commas and braces would split a list of globs, so any character stands in. */
function inAnyCase(glob: string): string {
  return glob.replace(/\[([!^]?)(.[^\]]*)\]|[a-z\s,{}[]/gi, (token, not?: string, members?: string) => {
    if (members === undefined) return /[a-z]/i.test(token) ? `[${token.toLowerCase()}${token.toUpperCase()}]` : "?";
    if (/[\s,{}]/.test(members)) return "?";
    const letters = (members.match(/[a-z]-[a-z]|[a-z]/gi) ?? []).join("");
    const otherCase = letters === letters.toLowerCase() ? letters.toUpperCase() : letters.toLowerCase();
    return `[${not}${members.replace(/-?$/, (dash) => otherCase + dash)}]`;
  });
}
