import type { Toolpact } from "../container/create-toolpact";
import { extensibleCopy, isRecord, lazily, obtain } from "../json/record";
import type { Action } from "../policy/action";
import { actionsOf } from "../policy/actions-of";
import { combinePolicies } from "../policy/combine-policies";
import type { ControlPolicy, Decision, ToolRequest } from "../policy/control-policy";
import { guessedCalls } from "../policy/guessed-calls";
import { onDisk, throughLinks } from "../policy/links";
import { below, homeFolder, normalise, UNKNOWN_CWD } from "../policy/paths";
import { strictest } from "../policy/strictest";
import { unreadArguments } from "../policy/unread-arguments";
import { Vocabulary } from "../policy/vocabulary";
import type { GuardOptions } from "./guard";
import { askOfOwnChange, type OwnFiles } from "./own-changes";

/**
 * A session's policies as one, with what the guard adds to any rules: it tells them where symbolic links lead, and asks
 * before a change to the guard itself. The disk is looked at here, so that the policies stay pure.
 */
export function watchfulPolicy(toolpact: Toolpact, { cwd, project, disk }: GuardOptions): ControlPolicy {
  const { policies } = toolpact;
  const repository = cwd && !project ? disk?.repositoryAround(cwd) : undefined;
  const combined = combinePolicies(policies, { folder: cwd, repository });
  const vocabulary = Vocabulary.of();
  const home = normalise(homeFolder(), { cwd: UNKNOWN_CWD, home: "/" });
  const absolute = (path: string) => normalise(path, { cwd: UNKNOWN_CWD, home });
  const files = policies.flatMap(([, { loadedFrom }]) => loadedFrom ?? []);
  const given = [cwd, project, repository, ...files.flatMap(({ projects }) => projects)];
  const roots = [...new Set(given.flatMap((folder) => (folder ? absolute(folder) : [])))];
  const realPath = (path: string) => absolute(disk?.realPath?.(path) ?? path);
  const ownPaths = lazily(findOwnPaths);
  const own: OwnFiles = {
    // Most calls edit nothing, and never need the list.
    get paths() {
      return ownPaths();
    },
    workFolders: [...roots, home],
    exists: (path) => disk?.exists?.(path) ?? true,
  };

  /** A root may itself be behind a link, as `/tmp` is on macOS, so a target is also spelt from each root that holds it. */
  function spellingsOf(path: string, target: string): string[] {
    const topFolder = /^\/[^/]*/.exec(path)![0];
    const fromRoots = [...roots, home, topFolder].flatMap((root) => {
      const rest = below(realPath(root), target);
      return rest === undefined ? [] : normalise(`./${rest}`, { cwd: root, home });
    });
    return [...new Set([...fromRoots, target])];
  }

  function linksOf(actions: readonly Action[]): ToolRequest["links"] {
    const named = new Set<string>();
    for (const { file } of actions) {
      for (const path of file?.paths ?? []) named.add(onDisk(path));
      for (const { pattern } of file?.globs ?? []) named.add(onDisk(pattern));
    }
    const links: [string, string[]][] = [];
    for (const path of named) {
      const target = path && realPath(path);
      if (target !== path) links.push([path, spellingsOf(path, target)]);
    }
    return links.length > 0 ? Object.fromEntries(links) : undefined;
  }

  function kindsOf(actions: readonly Action[]): ToolRequest["kinds"] {
    const found = actions
      .filter(({ searched }) => searched)
      .flatMap(({ searched }) => searched!)
      .filter((path) => disk?.isFolder && disk.exists?.(path));
    if (found.length === 0) return undefined;
    return Object.fromEntries(found.map((path) => [path, disk!.isFolder!(path) ? "folder" : "file"]));
  }

  function findOwnPaths(): string[] {
    const agentSettings = toolpact.agents.flatMap(({ settings }) => settings);
    const named = [...files.map(({ path }) => path), ...(disk?.guardFiles?.(roots, agentSettings) ?? [])].map(absolute);
    const missingFolders = new Map<string, string | undefined>();
    const targets = named.map((path) => {
      // Most agents' folders aren't there. Such a folder holds no link, so one look serves for all its files.
      const folder = path.slice(0, path.lastIndexOf("/")) || "/";
      const target = obtain(missingFolders, folder, () => (own.exists(folder) ? undefined : realPath(folder)));
      return target === undefined ? realPath(path) : absolute(`${target}/${below(folder, path)}`);
    });
    return [...new Set([...named, ...targets])];
  }

  function look(request: ToolRequest): { request: ToolRequest; ask: Decision | undefined } {
    const folders = { home, cwd: absolute(request.cwd ?? project ?? "") };
    const input = isRecord(request.input) ? request.input : {};
    const guesses = guessedCalls(request.tool_name, unreadArguments(request.tool_name, input, vocabulary));
    const guessed = guesses.flatMap((guess) => actionsOf(guess.tool, guess.input, folders, vocabulary));
    const actions = actionsOf(request.tool_name, input, folders, vocabulary).concat(guessed);
    const links = linksOf(actions);
    const ask = askOfOwnChange(throughLinks(actions, links, folders), own);
    const kinds = kindsOf(actions);
    const informed = extensibleCopy(request);
    if (links) informed.links = links;
    if (kinds) informed.kinds = kinds;
    return { request: informed, ask };
  }

  return {
    decide(given) {
      const { request, ask } = look(given);
      const decision = combined.decide(request);
      const updatedInput = decision?.updatedInput;
      if (!updatedInput) return strictest([ask, decision]);
      // What will run is the rewritten call, whose paths may lead elsewhere.
      const rewritten = look({ ...given, input: updatedInput });
      const again = (rewritten.request.links ?? rewritten.request.kinds) && combined.decide(rewritten.request);
      const final = strictest([rewritten.ask, decision, again])!;
      return final.behavior === "deny" ? final : { ...final, updatedInput };
    },
    fileGuard: combined.fileGuard,
    explain(given) {
      const { request, ask } = look(given);
      // Where the guard's own ask is the decision, what the rules allow or fail to allow has no bearing.
      const isAskAlone = ask && strictest([ask, combined.decide(request)]) === ask;
      return [...(ask ? [ask.message!] : []), ...(isAskAlone ? [] : combined.explain!(request))];
    },
  };
}
