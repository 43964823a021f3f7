import { spawnSync } from "node:child_process";
import { join } from "node:path";
import type { Agent } from "../agents/agent";
import type { HookEntries, HookFile } from "../agents/agent-setup";
import type { JsonObject } from "../json/record";
import { InputError } from "../text/input-error";
import { firstMissingFolder, type FilePlan, type PlannedFile } from "./file-plan";
import { findProgram } from "./find-agent";
import type { ProjectList, TouchedFile } from "./guarded-projects";
import { planHooks } from "./hook-file";
import { planTrust } from "./hook-trust";
import { planModule, planNoModule } from "./module-file";
import { agentFolder } from "./setup-machine";
import { gateCommand, type HookJob } from "./shell-gate";

/** Plans the changes to one agent's own files, and keeps the list's record of them. */
export class AgentWiring {
  /** The files that were looked at. */
  readonly files: PlannedFile[] = [];
  /** What the user should know. */
  readonly notes: string[] = [];

  constructor(
    private readonly agent: Agent,
    private readonly plan: FilePlan,
    private readonly list: ProjectList,
  ) {}

  /** @param variable - Tells the agent's hooks the session's folder. */
  async add(listPath: string, variable: string | undefined): Promise<void> {
    const { name, setup } = this.agent;
    const folder = agentFolder(this.agent);
    const logs = this.list.projects.some(({ agent, log }) => agent === name && log !== undefined);
    for (const spec of setup!.files) {
      if (spec.kind === "module") {
        planModule(this.open(folder, spec.file).file, spec, listPath, name);
        continue;
      }
      if (process.platform === "win32") throw new InputError(name, "its hooks need /bin/sh. Paste them by hand.");
      const entries = (job: HookJob) =>
        this.entriesOf(spec[job], gateCommand(listPath, name, job, variable, spec.denial));
      await this.setHooks(folder, spec, new Map([...(logs ? entries("log") : []), ...entries("judge")]));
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
    await planTrust(
      record.file,
      { spec, trust, folder, hooks, program: findProgram(this.agent.program) },
      record.touched,
    );
  }

  private open(folder: string, name: string): { file: PlannedFile; touched: TouchedFile } {
    const path = join(folder, name);
    const agent = this.agent.name;
    let touched = this.list.touched.find((one) => one.agent === agent && one.path === path);
    if (!touched) this.list.touched.push((touched = { agent, path, madeFolder: firstMissingFolder(path), before: {} }));
    const file = this.plan.open(path);
    file.emptiedFolder = touched.madeFolder;
    if (!this.files.includes(file)) this.files.push(file);
    return { file, touched };
  }

  private entriesOf(hooks: HookEntries | undefined, command: string): [string, JsonObject][] {
    if (!hooks) return [];
    const entry = JSON.parse(JSON.stringify(hooks.entry), (_, value) => (value === "$COMMAND" ? command : value));
    const known = hooks.events.filter((event) => this.knows(event, hooks.since?.[event]));
    return known.map((event) => [event, entry]);
  }

  private knows(event: string, since: string | undefined): boolean {
    if (since === undefined) return true;
    const version = versionOf(this.agent.program);
    if (version !== undefined && version.localeCompare(since, "en", { numeric: true }) >= 0) return true;
    const found = version === undefined ? "did not tell its version" : `is ${version}`;
    this.notes.push(
      `${event} has no hook: that needs ${since}, and ${this.agent.program} ${found}. Install again after an upgrade.`,
    );
    return false;
  }
}

function versionOf(name: string): string | undefined {
  const program = findProgram(name);
  if (!program) return undefined;
  const { stdout } = spawnSync(program, ["--version"], { encoding: "utf8", timeout: 20_000, killSignal: "SIGKILL" });
  return /\d+(\.\d+)+/.exec(stdout ?? "")?.[0];
}
