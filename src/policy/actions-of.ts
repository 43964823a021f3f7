import { fieldAt } from "../json/field-path";
import { listOf, type JsonObject } from "../json/record";
import { ANY_FILE, type Action, type Glob } from "./action";
import { expandBraces } from "./shell/brace-lists";
import { below, normalise, pathOfFileUrl, type Folders } from "./paths";
import { parsePowerShell } from "./powershell/syntax";
import { shellActions } from "./shell/actions";
import { isPlainText, onlyReads, unreadArguments } from "./unread-arguments";
import type { Access, Vocabulary } from "./vocabulary";

const ACCESSES: Access[] = ["read", "edit"];
/** A longer text, or one of several lines, is no path. */
const PATH_LIKE = /^[^\n]{1,4096}$/;

/** The action of a call that says nothing that rules can see. */
export function bareAction(tool: string): Action {
  return { label: `the call to ${tool}`, needed: true };
}

/** What a call does. */
export function actionsOf(tool: string, input: JsonObject, folders: Folders, vocabulary: Vocabulary): Action[] {
  const actions = knownActions(tool, input, folders, vocabulary);
  const unread = unreadArguments(tool, input, vocabulary);
  return Object.keys(unread).length === 0 ? actions : actions.concat(mentionsIn(tool, unread, folders));
}

function knownActions(tool: string, input: JsonObject, folders: Folders, vocabulary: Vocabulary): Action[] {
  const facts = vocabulary.tool(tool);
  const pathOf = (given: string) => normalise(pathOfFileUrl(given) ?? given, folders);
  if (!facts) return [bareAction(tool)];
  const textsOf = (argument: string | undefined) =>
    argument === undefined ? [] : listOf(fieldAt(input, argument)).filter((value) => typeof value === "string");

  const command = facts.command === undefined ? undefined : input[facts.command];
  const parse = facts.language === "powershell" ? parsePowerShell : undefined;
  const actions = typeof command === "string" ? shellActions(command, folders, vocabulary, parse) : [];
  for (const url of textsOf(facts.url)) {
    const parsed = URL.canParse(url) ? new URL(url) : undefined;
    actions.push({ label: `the fetch of ${JSON.stringify(url)}`, needed: true, url: parsed });
    if (pathOfFileUrl(url) !== undefined) actions.push({ ...fileAction("read", [pathOf(url)]), needed: false });
  }
  const search = (folder: string) => {
    const found = searchActions(folder, textsOf(facts.search), folders);
    return facts.listsOnly ? found.filter(({ isMention }) => !isMention) : found;
  };
  if (facts.search !== undefined && input[facts.read ?? ""] == null) return search(folders.cwd);
  for (const access of ACCESSES) {
    for (const path of textsOf(facts[access]).map(pathOf))
      actions.push(...(facts.search ? search(path) : [fileAction(access, [path])]));
  }
  return actions.length > 0 ? actions : [bareAction(tool)];
}

function fileAction(access: Access, paths: string[]): Action {
  return {
    label: `the ${access} of ${JSON.stringify(paths[0])}`,
    needed: true,
    file: { access, paths, isKnown: true },
  };
}

/** A search reads what is inside its folder, so `secrets/**` covers a search of `secrets`. */
function searchActions(folder: string, lists: readonly string[], folders: Folders): Action[] {
  const inside = (name: string) => normalise(name, { cwd: folder, home: folders.home });
  const picked = lists.flatMap(globsIn);
  const project = folders.project ?? folders.cwd;
  const mention = (action: Action, glob: Glob, start: string): Action => ({
    ...action,
    needed: false,
    isMention: true,
    file: { ...action.file!, globs: [glob] },
    ...(below(project, start) === undefined && { outsideFolder: start }),
  });
  const ofGlob = (glob: string): Action[] => {
    const action = fileAction("read", [inside(glob)]);
    const pattern = inside(glob.includes("/") ? glob : `**/${glob}`);
    const aimed = { ...action.file!, globs: [{ pattern, matchesDots: true, reach: "aimed" as const }] };
    // ripgrep's `*` matches a dot file too, but whoever asks for `*.ts` is not after `.env.ts`.
    const any = { pattern, matchesDots: !/\*\.\w+$/.test(glob), reach: "any" as const };
    // `**` may stand for no folder at all, so a `..` after it can leave the search's own.
    const highest = inside(glob.replaceAll("**/", ""));
    const leaves = below(folder, highest) === undefined;
    const reached = leaves ? { ...aimed, paths: [highest] } : aimed;
    return [{ ...action, needed: leaves, file: reached }, mention(action, any, leaves ? highest : folder)];
  };
  const whole = fileAction("read", [folder, inside(ANY_FILE)]);
  if (picked.length > 0 || below(project, folder) !== undefined) return [whole, ...picked.flatMap(ofGlob)];
  // A host searches its project unasked. Outside it, an allow would approve what the host had asked about.
  const outside = {
    ...whole,
    label: `the search of ${JSON.stringify(folder)} outside the project`,
    searched: [folder],
  };
  return [whole, mention(outside, { pattern: inside("**"), matchesDots: true, reach: "any" }, folder)];
}

/** The globs of a list that pick files. */
function globsIn(list: string): string[] {
  return list
    .split(/\s+/)
    .flatMap((glob) => expandBraces(glob) ?? glob)
    .flatMap((glob) => glob.split(","))
    .filter((glob) => glob !== "" && !glob.startsWith("!"));
}

/** Each text in the arguments, at any depth, with the name that it or its list has. */
function* textsIn(input: JsonObject): Generator<[name: string, text: string]> {
  const containers = new Map<object, string>([[input, ""]]);
  // A Map's loop also visits what is added during it.
  for (const [container, outerName] of containers) {
    for (const [key, value] of Object.entries(container)) {
      const name = Array.isArray(container) ? outerName : key;
      if (typeof value === "string") yield [name, value];
      else if (typeof value === "object" && value !== null) containers.set(value, name);
    }
  }
}

/** Nothing says what an unknown tool does with its arguments, so each text in them may be a file. */
function mentionsIn(tool: string, input: JsonObject, folders: Folders): Action[] {
  const pathOf = (given: string) => normalise(pathOfFileUrl(given) ?? given, folders);
  const actions: Action[] = [];
  for (const [name, value] of textsIn(input)) {
    if (isPlainText(name) || !PATH_LIKE.test(value) || /^https?:\/\//i.test(value)) continue;
    const paths = [pathOf(value), `${pathOf(value)}/${ANY_FILE}`];
    const globs = /[*?]/.test(value) ? [{ pattern: paths[0]!, matchesDots: true, reach: "aimed" as const }] : [];
    const label = `the argument ${JSON.stringify(value)}`;
    for (const access of onlyReads(tool, name) ? (["read"] as const) : ACCESSES)
      actions.push({
        label,
        needed: false,
        isMention: true,
        asks: true,
        file: { access, paths, globs, isKnown: true },
      });
  }
  return actions;
}
