import type { Toolpact } from "../container/create-toolpact";
import { inputSummary } from "../conversation/input-summary";
import type { Guard, GuardedCall, GuardOptions } from "../guard/guard";
import { inOwnFolder } from "../guard/opened-paths";
import { absoluteFolder } from "../io/absolute-folder";
import { obtain } from "../json/record";
import type { ToolCall } from "../mapping/tool-mapping";
import type { Decision } from "../policy/control-policy";
import { homeFolder, normalise, UNKNOWN_CWD, type Folders } from "../policy/paths";
import type { PolicyRule } from "../policy/policy-pack";
import { withRoots } from "../policy/project-roots";
import { chooseRules, countOf, grantedBy, namesOf, type WishingCalls } from "../policy/suggestions/choose-rules";
import { OpenParts } from "../policy/suggestions/open-parts";
import { REASONS, ruleOf, type Part, type Reason, type Wish } from "../policy/suggestions/part";
import { repositoryAround } from "../sources/repositories";
import { targetPack, type TargetPack } from "./target-pack";

/** Whose names a session's calls are in, and where it began. */
export type Place = Pick<GuardOptions, "host" | "cwd" | "project">;

export interface Suggestion {
  rule: PolicyRule;
  /** The calls that it settles beyond those which the rules before it do. */
  settles: number;
  /** The calls that it settles without any other of the rules. */
  alone: number;
  /** The settled calls that need it, whichever rule completes them. */
  needed_by: number;
}

/** Calls that the suggested rules leave open for one reason. */
export interface Unsettled {
  count: number;
  program: string;
  reason: string;
  example: string;
}

export interface Suggestions {
  target: TargetPack;
  rules: Suggestion[];
  /** The commonest first. */
  unsettled: Unsettled[];
}

/** Calls that rules can't tell apart, and the first of them. */
interface AlikeCalls extends WishingCalls {
  call: GuardedCall;
  place: Place;
  program: string;
  example: string;
}

/** What is remembered of calls takes about this many characters at most. Past it, the counts can only be too low. */
const MAX_KEPT_LENGTH = 32_000_000;
const OVERHEAD_OF_CALL = 500;
const MAX_UNSETTLED_KINDS = 5000;
const GRAVEST_FIRST = Object.keys(REASONS);

/** Gathers the calls that a replay leaves open, and finds the rules that would settle them. */
export class RuleSuggester {
  private readonly target: TargetPack;
  private readonly openParts: OpenParts;
  private readonly home = normalise(homeFolder(), { cwd: UNKNOWN_CWD, home: "/" });
  private readonly projects = new Map<string, string>();
  /** The tally of each distinct call, so that none is read twice. */
  private readonly tallies = new Map<string, { count: number }>();
  private readonly candidates: AlikeCalls[] = [];
  private readonly unsettled = new Map<string, Unsettled>();
  /** The patterns that would do harm in some call, each with the reason. */
  private readonly barred = new Map<string, Reason>();
  private keptLength = 0;

  constructor(
    private readonly toolpact: Toolpact,
    private readonly options: Pick<GuardOptions, "cwd" | "project" | "mcpServers">,
  ) {
    this.target = targetPack(toolpact);
    this.openParts = new OpenParts(this.target.pack);
  }

  /** Takes note of a call if no rule decided it: it got no opinion, or only the ask of the pack's `otherwise`. */
  add(call: GuardedCall, place: Place, decision: Decision | undefined): void {
    const { name, otherwise } = this.target.pack;
    const isDefaultAsk = decision?.behavior === "ask" && decision.rule === (otherwise?.id ?? `${name}/otherwise`);
    if (decision && !isDefaultAsk) return;

    const start = absoluteFolder(place.cwd ?? this.options.cwd ?? ".");
    const mapping = place.host === undefined ? undefined : this.toolpact.mapping(place.host);
    const moved = inOwnFolder(call, mapping?.paths, start);
    const cwd = moved.cwd ?? start;
    const calls = mapping?.toClaude(moved, { cwd, mcpServers: this.options.mcpServers }).calls ?? [call];
    const key = JSON.stringify([
      place.host,
      start,
      cwd,
      calls.map((one) => this.openParts.subjectOf(one.name, one.input)),
    ]);
    let tally = this.tallies.get(key);
    if (!tally) {
      tally = this.tallyOf(call, place, calls, this.foldersOf(start, cwd));
      if (this.hasRoomFor(key.length)) this.tallies.set(key, tally);
    }
    tally.count++;
  }

  /**
   * Chooses the rules, and counts what each settles by judging the calls again with them in place.
   *
   * @param guardsOf - Makes the guards of an instance, as the replay does.
   */
  finish(guardsOf: (toolpact: Toolpact) => (place: Place) => Guard): Suggestions {
    const harmless = this.candidates.filter((alike) => !this.barOf(alike));
    const chosen = chooseRules(harmless);
    const granted = new Set(grantedBy(chosen, harmless));
    const guardAt = guardsOf(this.target.withRules(chosen.map((wish) => ruleOf(wish, wish.name))));

    const settled: AlikeCalls[] = [];
    for (const alike of this.candidates) {
      const { call, place, program, example, count } = alike;
      if (granted.has(alike) && guardAt(place).decide(call)?.behavior === "allow") settled.push(alike);
      else
        this.unsettledAs(program, this.barOf(alike) ?? (granted.has(alike) ? "heldBack" : "rare"), example).count +=
          count;
    }
    const unsettled = [...this.unsettled.values()].sort((a, b) => b.count - a.count);
    return { target: this.target, rules: this.counted(settled), unsettled };
  }

  /** Choosing again, from only the calls that were settled, drops each rule and pattern that settled none. */
  private counted(settled: readonly AlikeCalls[]): Suggestion[] {
    const rules = chooseRules(settled, 1);
    const order = rules.map(({ name }) => name);
    const needs = settled.map(({ count, wishes }) => ({
      count,
      places: namesOf(wishes).map((name) => order.indexOf(name)),
    }));
    const ids = new Set(this.toolpact.policy.ruleIds).add(this.target.pack.otherwise?.id ?? "");
    return rules.map((wish, index) => {
      const completed = needs.filter(({ places }) => Math.max(...places) === index);
      const alone = completed.filter(({ places }) => places.length === 1);
      return {
        rule: ruleOf(wish, claimId(wish.name, ids)),
        settles: countOf(completed),
        alone: countOf(alone),
        needed_by: countOf(needs.filter(({ places }) => places.includes(index))),
      };
    });
  }

  private tallyOf(call: GuardedCall, place: Place, calls: readonly ToolCall[], folders: Folders): { count: number } {
    const parts = calls.flatMap(({ name, input }) => this.openParts.of({ tool: name, input, folders }));
    for (const { wish, refusal } of parts) {
      if (!wish || !refusal) continue;
      for (const key of keysOf(wish))
        if (!this.barred.has(key) && this.hasRoomFor(key.length)) this.barred.set(key, refusal);
    }
    const { name, input } = calls[0] ?? call;
    const example = inputSummary(input);
    const [gravest] = parts.filter(({ refusal }) => refusal).sort(byGravity);
    if (gravest) return this.unsettledAs(gravest.program, gravest.refusal!, example);
    if (parts.length === 0) return this.unsettledAs(name, "heldBack", example);

    const { program } = parts.find((part) => part.program !== "cd") ?? parts[0]!;
    if (!this.hasRoomFor(JSON.stringify(call.input).length)) return this.unsettledAs(program, "uncounted", example);
    const alike = { count: 0, wishes: parts.map(({ wish }) => wish!), call, place, program, example };
    this.candidates.push(alike);
    return alike;
  }

  private barOf({ wishes }: AlikeCalls): Reason | undefined {
    return wishes
      .flatMap(keysOf)
      .map((key) => this.barred.get(key))
      .find(Boolean);
  }

  private unsettledAs(given: string, reason: Reason, example: string): Unsettled {
    const isCrowdedOut = this.unsettled.size >= MAX_UNSETTLED_KINDS && !this.unsettled.has(`${reason} ${given}`);
    const program = isCrowdedOut ? "(others)" : given;
    return obtain(this.unsettled, `${reason} ${program}`, () => ({
      count: 0,
      program,
      reason: REASONS[reason],
      example,
    }));
  }

  private hasRoomFor(length: number): boolean {
    if (this.keptLength + length > MAX_KEPT_LENGTH) return false;
    this.keptLength += length + OVERHEAD_OF_CALL;
    return true;
  }

  /** The folders as the target pack will have them, in a session that began in `start`. */
  private foldersOf(start: string, cwd: string): Folders {
    const { home } = this;
    const absolute = (folder: string) => normalise(folder, { cwd: UNKNOWN_CWD, home });
    const project = obtain(this.projects, start, () => {
      const request = { tool_name: "", input: {}, project: this.options.project };
      const session = { folder: start, repository: repositoryAround(start) };
      return absolute(withRoots(request, this.target.file, session).project ?? start);
    });
    return { home, project, cwd: absolute(cwd) };
  }
}

function byGravity(a: Part, b: Part): number {
  return GRAVEST_FIRST.indexOf(a.refusal!) - GRAVEST_FIRST.indexOf(b.refusal!);
}

function keysOf({ name, patterns }: Wish): string[] {
  return patterns.map((pattern) => `${name} ${pattern}`);
}

function claimId(name: string, taken: Set<string>): string {
  let id = name;
  for (let number = 2; taken.has(id); number++) id = `${name}-${number}`;
  taken.add(id);
  return id;
}
