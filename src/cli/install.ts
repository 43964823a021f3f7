import { Option, type Command } from "commander";
import { createTwoFilesPatch } from "diff";
import { statSync } from "node:fs";
import { resolve } from "node:path";
import type { Agent } from "../agents/agent";
import { builtInNames } from "../container/packs";
import { jsonLine } from "../json/json-line";
import { changed, type PlannedFile } from "../setup/file-plan";
import { chosenAgents } from "../setup/find-agent";
import { projectsAround, realFolder, type ProjectList } from "../setup/guarded-projects";
import { Installation, isGone, placeOf, type AgentOutcome } from "../setup/install";
import { policyFaults } from "../setup/policy-faults";
import { repositoryAround } from "../sources/repositories";
import { resolvePlugin } from "../sources/resolve-plugin";
import { InputError } from "../text/input-error";
import { printable, printableLines } from "../text/printable";
import { withAgentsOf } from "./installed-agents";
import { loadPlugins, pluginOption, toolpactWith } from "./options";
import { print, warn } from "./output";
import { policyOption, withPolicies } from "./policy-option";

interface InstallFlags {
  policy?: string[];
  plugin?: string[];
  log?: string;
  everywhere?: boolean;
  remove?: boolean;
  dryRun?: boolean;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .description("guard this project, in each agent's own settings")
    .argument("[agents...]", "the agents (default: each that is on the PATH)")
    .addOption(policyOption())
    .option("--log <file>", "append each event to this file")
    .option("--everywhere", "guard every project")
    .addOption(new Option("--remove", "take the guard away").conflicts(["policy", "log"]))
    .option("--dry-run", "show the changes as a diff, and make none")
    .option("--json", "print a line of JSON for each agent")
    .addOption(pluginOption())
    .addHelpText("after", "\nExample:\n  toolpact install claude-code --policy examples/policy.json --dry-run")
    .action(install);
}

async function install(names: string[], flags: InstallFlags): Promise<void> {
  const installation = new Installation();
  const root = flags.everywhere ? null : projectRoot(flags.remove ? installation.list : undefined);
  const outcomes = await (flags.remove ? remove : add)(installation, root, names, flags);
  if (flags.dryRun) installation.plan.check();
  else await installation.plan.apply();

  const { ownFiles } = installation;
  if (flags.json) return print(outcomes.map((outcome) => jsonLine(asJson(outcome, ownFiles, flags))));
  const lines = [
    ...outcomes.flatMap((outcome) => linesOf(outcome, flags)),
    ...changed(ownFiles).map((file) => changeLine(file, flags)),
  ];
  const files = changed([...outcomes.flatMap((outcome) => outcome.files), ...ownFiles]);
  if (files.length === 0) lines.push("Nothing to change.");
  else if (!flags.remove && !flags.dryRun)
    lines.push("Start the agents anew. `toolpact doctor` proves that the guard holds.");
  const diffs = flags.dryRun ? files.map((file) => printableLines(diffOf(file).replaceAll("\r\n", "\n"))) : [];
  await print([...lines.map((line) => `${printable(line)}\n`), ...diffs]);
}

/** The repository around this folder, or else this folder. A removal also finds a guarded folder that is no repository. */
function projectRoot(list: ProjectList | undefined): string {
  const folder = realFolder(process.cwd());
  const repository = repositoryAround(folder);
  const guarded = list && projectsAround(list, folder).at(-1)?.root;
  return guarded && guarded.length >= (repository?.length ?? 0) ? guarded : (repository ?? folder);
}

async function add(installation: Installation, root: string | null, names: string[], flags: InstallFlags) {
  const toolpact = await withPolicies(await loadPlugins(flags.plugin), flags.policy);
  const faults = policyFaults(toolpact);
  if (faults.length > 0) throw new InputError("nothing was installed", faults.join("\n"));
  for (const [, { warnings = [] }] of toolpact.policies) for (const warning of warnings) warn(`warning: ${warning}`);

  const log = flags.log === undefined ? undefined : resolve(flags.log);
  if (log && statSync(log, { throwIfNoEntry: false })?.isDirectory())
    throw new InputError(log, "it is a folder, not a file");
  const guard = { root, policies: lasting(flags.policy), plugins: lasting(flags.plugin), log };
  const agents = withSetup(chosenAgents(toolpact.agents, names), names);
  if (agents.length === 0) {
    const known = toolpact.agents.map(({ name }) => name).sort();
    throw new InputError("install", `no agent is on the PATH. Name one of these: ${known.join(", ")}`);
  }
  const outcomes: AgentOutcome[] = [];
  for (const agent of agents) outcomes.push(await installation.add(agent, guard, toolpact.dialects));
  return outcomes;
}

async function remove(installation: Installation, root: string | null, names: string[], flags: InstallFlags) {
  const { projects } = installation.list;
  const named = projects.filter(({ agent }) => names.length === 0 || names.includes(agent));
  const here = named.filter((project) => project.root === root);
  // Nobody can run the command in a folder that is gone. Its disk may come back, so it is kept while there is another to mean.
  const ending = here.length > 0 ? here : named.filter(isGone);
  const { agents } = await withAgentsOf(ending, await toolpactWith(flags.plugin), flags.plugin);
  if (ending.length === 0 && names.length === 0) {
    const others = [...new Set(projects.map((project) => placeOf(project.root)))];
    warn(`no guard is installed ${placeOf(root)}${others.length > 0 ? `, only ${others.join(", ")}` : ""}`);
    return projects.length === 0 ? installation.removeUnlisted(agents, root) : [];
  }

  const chosen = names.length > 0 ? names : ending.map(({ agent }) => agent);
  const outcomes: AgentOutcome[] = [];
  for (const agent of withSetup(chosenAgents(agents, chosen), chosen)) {
    const roots = ending.filter((project) => project.agent === agent.name).map((project) => project.root);
    for (const one of roots.length > 0 ? roots : [root]) outcomes.push(await installation.remove(agent, one));
  }
  return outcomes;
}

function withSetup(agents: readonly Agent[], names: readonly string[]): Agent[] {
  const unable = agents.filter(({ setup }) => !setup);
  if (unable.length > 0 && (names.length > 0 || unable.length === agents.length))
    throw new InputError(unable[0]!.name, "its plugin does not say how it is set up");
  return agents.filter(({ setup }) => setup);
}

/** Names that mean the same from any folder, and on any day. */
function lasting(specifiers: readonly string[] = []): string[] {
  const names = specifiers.map((specifier) => {
    if (builtInNames().includes(specifier)) return specifier;
    const file = resolvePlugin(specifier, process.cwd());
    if (statSync(file).isFile() && !/^\/(dev\/(fd|stdin)|proc)\b/.test(file)) return file;
    throw new InputError(specifier, "it is read for every call, so it must be a regular file");
  });
  return [...new Set(names)];
}

function linesOf({ agent, root, earlier, files, notes, obstacle }: AgentOutcome, flags: InstallFlags) {
  const is = flags.dryRun ? "would be " : "";
  const removal = earlier || changed(files).length > 0 ? `${is}no longer guarded` : "had no guard";
  const state = flags.remove ? removal : `${is}${obstacle ? "installed, but not guarded" : "guarded"}`;
  const kept = [...lasting(flags.policy), flags.log && resolve(flags.log), ...lasting(flags.plugin)];
  const used = earlier && !flags.remove ? [...earlier.policies, ...earlier.plugins, earlier.log] : [];
  const details = [
    ...(obstacle ? [obstacle.cause, obstacle.fix] : []),
    ...used.filter((name) => name && !kept.includes(name)).map((name) => `${is}no longer using ${name}`),
    ...changed(files).map((file) => changeLine(file, flags)),
    ...notes,
  ];
  return [`${agent.name}: ${state} ${placeOf(root)}`, ...details.map((line) => `  ${line}`)];
}

function asJson(outcome: AgentOutcome, ownFiles: readonly PlannedFile[], flags: InstallFlags) {
  const { agent, root, files, notes, obstacle } = outcome;
  const changes = changed([...files, ...ownFiles]).map((file) => ({
    file: file.path,
    action: actionOf(file),
    ...(flags.dryRun && { diff: diffOf(file) }),
  }));
  const guarded = !flags.remove && !obstacle;
  return { agent: agent.name, guarded, project: root, ...obstacle, changed: changes.length > 0, changes, notes };
}

function actionOf({ before, after }: PlannedFile): "create" | "change" | "delete" {
  if (before === undefined) return "create";
  return after === undefined ? "delete" : "change";
}

function changeLine(file: PlannedFile, { dryRun }: InstallFlags): string {
  return `${dryRun ? `would ${actionOf(file)}` : `${actionOf(file)}d`} ${file.path}`;
}

function diffOf({ path, before, after }: PlannedFile): string {
  const nameOf = (text: string | undefined) => (text === undefined ? "/dev/null" : path);
  return createTwoFilesPatch(nameOf(before), nameOf(after), before ?? "", after ?? "", undefined, undefined, {
    context: 3,
  });
}
