import { dirname, join, sep } from "node:path";
import type { Agent } from "../agents/agent";
import type { HookFile } from "../agents/agent-setup";
import type { Diagnosis } from "../agents/agent-trial";
import type { JsonObject } from "../json/record";
import { InputError } from "../text/input-error";
import { firstMissingFolder, type FilePlan, type PlannedFile } from "./file-plan";
import { findProgram } from "./find-agent";
import type { ProjectList, TouchedFile } from "./guarded-projects";
import { entryPlaces, planHooks } from "./hook-file";
import { planTrust } from "./hook-trust";
import { planModule, planNoModule } from "./module-file";
import { versionOf } from "./run-agent";
import { agentFolder } from "./setup-machine";
import { gateCommand, type HookJob } from "./shell-gate";

const SECONDS_FOR_VERSION = 20;

/** Plans the changes to one agent's own files, and keeps the list's record of them. */
export class AgentWiring {
  /** The files that were looked at. */
  readonly files: PlannedFile[] = [];
  /** What the user should know. */
  readonly notes: string[] = [];
  /** Why the agent will skip the hooks that are planned. */
  obstacle?: Diagnosis;
  /** Undefined if the agent is not on the PATH. */
  private readonly program: string | undefined;

  constructor(
    private readonly agent: Agent,
    private readonly plan: FilePlan,
    private readonly list: ProjectList,
  ) {
    this.program = findProgram(agent.program);
  }

  /** @param variable - Tells the agent's hooks the session's folder. */
  async add(listPath: string, variable: string | undefined): Promise<void> {
    const { name, setup } = this.agent;
    const folder = agentFolder(this.agent);
    const logs = this.list.projects.some(({ agent, log }) => agent === name && log !== undefined);
    if (!this.program) this.notes.push(`"${this.agent.program}" is not on the PATH.`);
    for (const spec of setup!.files) {
      if (spec.kind === "module") {
        planModule(this.open(folder, spec.file).file, spec, listPath, name);
        continue;
      }
      if (process.platform === "win32") throw new InputError(name, "its hooks need /bin/sh. Paste them by hand.");
      const wanted = new Map<string, JsonObject>();
      const jobs: HookJob[] = logs ? ["log", "judge"] : ["judge"];
      for (const job of jobs) {
        const command = gateCommand(listPath, name, job, variable, spec.denial);
        const { events = [], entry = {} } = spec[job] ?? {};
        const filled = JSON.parse(JSON.stringify(entry), (_, value) => (value === "$COMMAND" ? command : value));
        for (const event of events) wanted.set(event, filled);
      }
      await this.leaveOutUnknown(wanted, spec, this.open(folder, spec.file).file);
      await this.setHooks(folder, spec, wanted);
    }
  }

  async remove(): Promise<void> {
    const isOwn = ({ agent }: TouchedFile) => agent === this.agent.name;
    for (const spec of this.agent.setup!.files) {
      // The agent's variable may have named another folder at an earlier install.
      const ending = join("/", spec.file);
      const earlier = this.list.touched.filter((touched) => isOwn(touched) && touched.path.endsWith(ending));
      for (const folder of new Set([
        agentFolder(this.agent),
        ...earlier.map(({ path }) => path.slice(0, -ending.length)),
      ]))
        if (spec.kind === "module") planNoModule(this.open(folder, spec.file).file);
        else await this.setHooks(folder, spec, new Map());
    }
    this.list.touched = this.list.touched.filter((touched) => !isOwn(touched));
  }

  private async setHooks(folder: string, spec: HookFile, wanted: ReadonlyMap<string, JsonObject>): Promise<void> {
    const { file: hooks, touched } = this.open(folder, spec.file);
    planHooks(hooks, spec, wanted, touched.before);
    const { trust } = spec;
    if (!trust) return;
    const record = this.open(folder, trust.file);
    const { program } = this;
    if (program || wanted.size === 0)
      return planTrust(record.file, { spec, trust, folder, hooks, program }, record.touched);
    // The trust that an earlier install got still holds for hooks that stay as they are.
    if (hooks.after !== hooks.before || !record.touched.hashes?.length)
      this.obstacle = {
        cause: `${this.agent.title} skips a hook that it does not trust, and only its program can say how to trust one.`,
        fix: `Put "${this.agent.program}" on the PATH, and install again.`,
      };
  }

  private open(folder: string, name: string): { file: PlannedFile; touched: TouchedFile } {
    const path = join(folder, name);
    const agent = this.agent.name;
    let touched = this.list.touched.find((one) => one.agent === agent && one.path === path);
    if (!touched) this.list.touched.push((touched = { agent, path, madeFolder: this.madeFor(path), before: {} }));
    const file = this.plan.open(path);
    file.emptiedFolder = touched.madeFolder;
    if (!this.files.includes(file)) this.files.push(file);
    return { file, touched };
  }

  /** The highest folder that `install` makes, or has made, above a file. Several files may share it, and the last takes it along. */
  private madeFor(path: string): string | undefined {
    const made = [this.list, ...this.list.touched].flatMap(({ madeFolder }) => madeFolder ?? []);
    return made.find((folder) => join(dirname(path), sep).startsWith(join(folder, sep))) ?? firstMissingFolder(path);
  }

  /** Takes out the events that the agent is too old for. If its version is unknown, those that have a hook keep it. */
  private async leaveOutUnknown(wanted: Map<string, JsonObject>, spec: HookFile, file: PlannedFile): Promise<void> {
    const recent = Object.entries({ ...spec.log?.since, ...spec.judge?.since }).filter(([event]) => wanted.has(event));
    if (recent.length === 0) return;
    const options = { cwd: process.cwd(), env: process.env, seconds: SECONDS_FOR_VERSION };
    const version = this.program && (await versionOf(this.program, options));
    const hooked = entryPlaces(file.after, file.path, spec).flatMap(({ event, isOwn }) => (isOwn ? event : []));
    for (const [event, since] of recent) {
      if (version ? version.localeCompare(since, "en", { numeric: true }) >= 0 : hooked.includes(event)) continue;
      wanted.delete(event);
      const found = version ?? "of an unknown version";
      this.notes.push(
        `${event} has no hook: that needs ${since}, and ${this.agent.program} is ${found}. Install again with a later one on the PATH.`,
      );
    }
  }
}
