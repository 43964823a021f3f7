import { existsSync } from "node:fs";
import type { Agent } from "../agents/agent";
import type { Diagnosis } from "../agents/agent-trial";
import type { EventDialect } from "../dialects/event-dialect";
import { InputError } from "../text/input-error";
import { AgentWiring } from "./agent-wiring";
import { changed, FilePlan, firstMissingFolder, type PlannedFile } from "./file-plan";
import { chosenAgents } from "./find-agent";
import { listFile, readList, type GuardedProject, type ProjectList } from "./guarded-projects";
import { obstacleTo } from "./setup-machine";
import { checkSetup } from "./setup-shape";
import { gateFile, gateScript } from "./shell-gate";

/** What an installation does for one agent. */
export interface AgentOutcome {
  agent: Agent;
  /** The project's folder, or null for every folder. */
  root: string | null;
  /** Its entry in the list before, for this project. */
  earlier: GuardedProject | undefined;
  /** Its own files. */
  files: readonly PlannedFile[];
  notes: readonly string[];
  obstacle?: Diagnosis;
}

/** One run of `install`. Nothing is written until its plan is applied. */
export class Installation {
  readonly plan = new FilePlan();
  readonly list: ProjectList;
  private readonly listPath = listFile();
  /** The gate and the list. They are written first, since the hooks do nothing while there is no list. */
  readonly ownFiles = [this.plan.open(gateFile(this.listPath)), this.plan.open(this.listPath)] as const;

  constructor() {
    this.list = readList(this.listPath);
    this.list.madeFolder ??= firstMissingFolder(this.listPath);
  }

  /** Guards a project for an agent, in place of any guard that it had there. */
  async add(
    agent: Agent,
    guard: Omit<GuardedProject, "agent">,
    dialects: readonly EventDialect[],
  ): Promise<AgentOutcome> {
    checkSetup(agent);
    const dialect = dialects.findLast(({ name }) => name === agent.name);
    if (agent.setup!.files.some(({ kind }) => kind === "hooks") && !dialect?.reply)
      throw new InputError(
        agent.name,
        "its hooks need a dialect of this name that has replies, and no plugin gives one",
      );
    const { projects } = this.list;
    const earlier = this.entryOf(agent, guard.root);
    projects[earlier ? projects.indexOf(earlier) : projects.length] = { agent: agent.name, ...guard };
    const wiring = new AgentWiring(agent, this.plan, this.list);
    await wiring.add(this.listPath, dialect?.projectVariable);
    this.planOwnFiles();
    const obstacle = wiring.obstacle ?? obstacleTo(agent, process.cwd());
    return { agent, root: guard.root, earlier, files: wiring.files, notes: wiring.notes, obstacle };
  }

  /** Ends an agent's guard of a project. Its settings are given back when it has no project left. */
  async remove(agent: Agent, root: string | null): Promise<AgentOutcome> {
    checkSetup(agent);
    const earlier = this.entryOf(agent, root);
    this.list.projects = this.list.projects.filter((project) => project !== earlier);
    const others = this.list.projects.filter((project) => project.agent === agent.name);
    const wiring = new AgentWiring(agent, this.plan, this.list);
    if (others.length === 0) await wiring.remove();
    this.planOwnFiles();
    const notes = others.map((other) =>
      isGone(other)
        ? `It is still listed ${placeOf(other.root)}, which is gone. \`toolpact install --remove\` outside any guarded project forgets that.`
        : `It is still guarded ${placeOf(other.root)}.`,
    );
    return { agent, root, earlier, files: wiring.files, notes };
  }

  /** Takes out the hooks that a list which was deleted by hand has left behind. */
  async removeUnlisted(agents: readonly Agent[], root: string | null): Promise<AgentOutcome[]> {
    // While the gate is there, any agent may be wired to it, even one that is not on the PATH.
    const hasGate = this.ownFiles[0].before !== undefined;
    const outcomes: AgentOutcome[] = [];
    for (const agent of hasGate ? agents : chosenAgents(agents, []))
      if (agent.setup) outcomes.push(await this.remove(agent, root));
    return outcomes.filter(({ files }) => changed(files).length > 0);
  }

  private entryOf({ name }: Agent, root: string | null): GuardedProject | undefined {
    return this.list.projects.find((project) => project.agent === name && project.root === root);
  }

  private planOwnFiles(): void {
    const [gate, list] = this.ownFiles;
    const { version, projects, touched, madeFolder } = this.list;
    const isEmpty = projects.length === 0;
    gate.after = isEmpty ? undefined : gateScript(this.listPath, projects);
    list.after = isEmpty ? undefined : `${JSON.stringify({ version, projects, touched, madeFolder }, null, 2)}\n`;
    list.emptiedFolder = madeFolder;
  }
}

/** Whether a project's folder has been deleted or moved, or is on a disk that is not there now. */
export function isGone({ root }: GuardedProject): boolean {
  return root !== null && !existsSync(root);
}

/** Where a guard holds, in words. */
export function placeOf(root: string | null): string {
  return root === null ? "everywhere" : `in ${root}`;
}
