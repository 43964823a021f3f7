import fc from "fast-check";
import { sameJson } from "../../json/difference";
import { isRecord, obtain } from "../../json/record";
import { shown } from "../../json/schema";
import type { MappingContext, ToolCall, Translation } from "../../mapping/tool-mapping";
import { CaseSkipped, type Ask, type CaseInfo } from "../case";
import { expectThat } from "../expect";
import { law, type Law } from "./law";
import { withValue } from "./samples";
import { goes, ToolSide, type Sample } from "./tool-side";
import { translate } from "./translate";

/** A string, number or flag in a call's arguments, and the way to it. */
export interface Slot {
  path: string[];
  /** The nearest name above it. */
  name: string;
  value: unknown;
}

/** Every slot of a value. */
export function slotsOf(value: unknown, path: string[] = [], name = ""): Slot[] {
  if (typeof value !== "object" || value === null) return [{ path, name, value }];
  return Object.entries(value).flatMap(([key, inner]) =>
    slotsOf(inner, [...path, key], Array.isArray(value) ? name : key),
  );
}

/** The strings, numbers and flags anywhere in a value. */
export const leavesOf = (value: unknown): unknown[] => slotsOf(value).map((slot) => slot.value);

/** Every slot of a translation's calls. */
export function slotsIn({ calls }: Translation): Slot[] {
  return slotsOf(calls.map(({ input }) => input));
}

/** An argument's name as lower-case words, however the host joins them. */
export function spaced(name: string): string {
  return name.replace(/[_-]|(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase();
}

/** A call and its translation, to be compared with calls that differ from it in one place. */
export interface Probe {
  call: ToolCall;
  context?: MappingContext;
  base: Translation;
  translate(call: ToolCall, context?: MappingContext): Promise<Translation>;
  /** The translation with one value changed, unless that call is invalid or the mapping owns up to a loss. */
  vary(path: string[], value: unknown): Promise<Translation | undefined>;
  /** The same call in another session. */
  within(context: MappingContext): Promise<Probe>;
}

/** A law that changes one value at a time, in calls that have at most one optional argument and in the examples. */
export function probeLaw(side: ToolSide, info: CaseInfo, check: (probe: Probe) => Promise<void>): Law {
  // With no schema of the host's, its calls are known from what Claude's become.
  const isBlind = side.direction === "toClaude" && side.schema === undefined && goes(side.tool, "toHost");
  const outward = isBlind ? new ToolSide(side.tool, "toHost", side.mapping) : undefined;
  const toSendOut = () => (outward ? smallSamples(outward) : []).map((sample) => ({ ...sample, isClaudes: true }));
  return law<Sample & { isClaudes?: boolean }>({
    since: "1.1",
    ...info,
    derivesInputs: true,
    only: () => [...smallSamples(side), ...toSendOut()],
    inputs: () => side.samples("plain"),
    check: async ({ call, context, isClaudes }, ask) => {
      const calls = isClaudes ? (await translate(ask, "toHost", call, context)).calls : [call];
      const source = calls.find(({ name }) => name === side.name);
      if (!source) throw new CaseSkipped("no generated call reaches the tool");
      side.requireValid(source);
      const probe = await probeOf(side, { call: source, context }, ask);
      if (probe.base.calls.length > 0) await check(probe);
    },
  });
}

async function probeOf(side: ToolSide, { call, context }: Sample, ask: Ask): Promise<Probe> {
  const base = await translate(ask, side.direction, call, context);
  async function vary(path: string[], value: unknown): Promise<Translation | undefined> {
    const input = withValue(call.input, path, value);
    if (!side.isValid(input)) return undefined;
    const varied = await translate(ask, side.direction, { ...call, input }, context);
    const ownsUp = varied.notes.some((note) => note.includes(path[0]!) || !base.notes.includes(note));
    return varied.fidelity !== "exact" && (ownsUp || varied.calls.length === 0) ? undefined : varied;
  }
  return {
    call,
    context,
    base,
    vary,
    translate: (other, session) => translate(ask, side.direction, other, session),
    within: (session) => probeOf(side, { call, context: session }, ask),
  };
}

/** Values that differ must not become the same calls, where both are called exact. */
export async function expectDistinct(probe: Probe, source: Slot, values: readonly unknown[]): Promise<void> {
  const seen: [unknown, Translation][] = [];
  for (const value of values) {
    const varied = await probe.vary(source.path, value);
    if (varied?.fidelity !== "exact") continue;
    const twin = seen.find(([, other]) => sameJson(other.calls, varied.calls));
    expectThat(
      !twin,
      () => `${source.name} ${shown(twin?.[0])} and ${shown(value)} both become ${shown(varied.calls)}, called exact`,
    );
    seen.push([value, varied]);
  }
}

/** Whether two translations call the same tools. */
export function sameTools(one: Translation, other: Translation): boolean {
  const names = ({ calls }: Translation) => calls.map(({ name }) => name);
  return sameJson(names(one), names(other));
}

/** The slots to vary: all in a call with only what it must have, and else those of its optional arguments. */
export function slotsToVary(side: ToolSide, { input }: ToolCall): Slot[] {
  const optional = Object.keys(input).filter((name) => !side.required.includes(name));
  const isFocus = (name: string) => optional.length !== 1 || optional.includes(name);
  return slotsOf(input).filter(({ path }) => isFocus(path[0]!) && !side.isCosmetic(path[0]!));
}

const samplesBySide = new WeakMap<ToolSide, Sample[]>();
const smallSamples = (side: ToolSide) => obtain(samplesBySide, side, () => makeSmallSamples(side));

function makeSmallSamples(side: ToolSide): Sample[] {
  const valueOf = (name: string, seed: number) => {
    const values = fc.sample(fc.noBias(side.valuesOf(side.parameters[name] ?? true, "plain")), { seed, numRuns: 5 });
    const value = values.find((one) => slotsOf(one).length > 0 && one !== null) ?? values[0];
    return Array.isArray(value) && isRecord(value[0]) ? value.slice(0, 1) : value;
  };
  const names = [...new Set([...side.required, ...Object.keys(side.parameters)])];
  const entries = names.map((name, index) => [name, valueOf(name, index + 1)] as const);
  const least = Object.fromEntries(entries.filter(([name]) => side.required.includes(name)));
  const optional = entries.filter(([name]) => !side.required.includes(name));
  const inputs = [least, ...optional.map(([name, value]) => ({ ...least, [name]: value }))];
  return [
    ...inputs.map((input) => ({ call: { name: side.name, input }, context: side.fullContext })),
    ...(side.schema === undefined ? side.examples() : []),
  ];
}
