import { sameJson } from "../../json/difference";
import { own } from "../../json/record";
import { shown } from "../../json/schema";
import { claudeTool } from "../../conversation/claude-tools";
import { parametersOf } from "../../mapping/parameter";
import type { ToolCall, Translation } from "../../mapping/tool-mapping";
import { expectThat } from "../expect";
import type { Law } from "./law";
import { expectDistinct, probeLaw, slotsIn, slotsToVary, spaced, type Probe, type Slot } from "./mapping-probes";
import type { ToolSide } from "./tool-side";

/** For Claude's arguments, the host's names that plainly mean something else. */
const OPPOSITES = new Map([
  ["old_string", /^(new|replacement|replace_?(with|text)?$|after$)/i],
  ["new_string", /^(old|search|find|before$)/i],
  ["file_path", /^(contents?|text|body|data)$/i],
  ["content", /^(file_?)?(path|name)$/i],
  ["pattern", /^(dir|directory|folder|root|cwd)$/i],
  ["path", /^(pattern|regexp?|query)$/i],
  ["offset", /^(limit|count|length|max|end)/i],
  ["limit", /^(offset|start|skip|from)/i],
  ["-A", /before/i],
  ["-B", /after/i],
  ["allowed_domains", /exclude|block|deny/i],
  ["blocked_domains", /include|^allow/i],
]);
/** For Claude's flags, the host's names that say the same, and those that say the reverse. */
const FLAGS = new Map([
  ["-i", { same: /ignore ?case|insensitive/, reverse: /\b(case ?sensitive|(match|exact|respect) ?case)\b/ }],
  ["replace_all", { same: /\b(replaceall|all|every|global|multiple)\b/, reverse: /\b(once|unique|first|single)\b/ }],
  [
    "run_in_background",
    { same: /background|\b(detach|async)/, reverse: /\b(a?wait|block(ing)?|foreground|sync(hronous)?)\b/ },
  ],
]);
const NEGATION = /\b(no|not|non|dont|never|skip|disable|without)\b/;
const UNITS = [
  { pattern: /\b(ms|millis|milliseconds)\b/i, milliseconds: 1 },
  { pattern: /\b(secs?|seconds)\b|^timeout s$/i, milliseconds: 1000 },
  { pattern: /\b(mins|minutes)\b/i, milliseconds: 60_000 },
];

/** The law on what one tool's numbers, flags and choices mean, in one direction. */
export function valueLaw(side: ToolSide): Law {
  return probeLaw(side, side.about("values", "MAP-20", "each value keeps its meaning"), async (probe) => {
    for (const source of slotsToVary(side, probe.call)) {
      if (side.isIgnored(source.path[0]!)) continue;
      await checkMeaning(side, probe, source);
      await checkAbsentFlag(side, probe, source);
      if (side.direction === "toHost") await expectDistinct(probe, source, distinctValuesOf(side, source));
    }
  });
}

function parameterAt(schema: unknown, path: readonly string[]): unknown {
  return path.reduce((parent, step) => own(parent, "items") ?? own(parametersOf(parent), step), schema);
}

function twoValuesLike(value: unknown): unknown[] {
  if (typeof value === "boolean") return [true, false];
  return typeof value === "number" ? [2, 5] : [value, "w900001"];
}

/** Follows a value to the one place that changes with it, and holds it to what the two names and schemas say. */
async function checkMeaning(side: ToolSide, probe: Probe, source: Slot): Promise<void> {
  const isOut = side.direction === "toHost";
  const [value, other] = isOut && source.name === "timeout" ? [120_000, 300_000] : twoValuesLike(source.value);
  // A failure shows the last call, and the messages are about `value`.
  const second = await probe.vary(source.path, other);
  const first = await probe.vary(source.path, value);
  if (!first || !second) return;
  const unchanged = slotsIn(second);
  const [target, ...more] = slotsIn(first).filter((slot) => !unchanged.some((one) => sameJson(one, slot)));
  if (!target || more.length > 0 || typeof target.value !== typeof value) return;
  const targetSchema = side.targetSchema(first.calls[Number(target.path[0])]!.name);
  const from = { ...source, value, parameter: parameterAt(side.schema, source.path) };
  const to = { ...target, parameter: parameterAt(targetSchema, target.path.slice(1)) };
  const [claude, host] = isOut ? [from, to] : [to, from];
  const journey = `${from.name} ${shown(value)} becomes ${to.name} ${shown(to.value)}`;

  const isSwapped = sameJson(value, to.value) && OPPOSITES.get(claude.name)?.test(host.name);
  expectThat(!isSwapped, () => `${journey}, which is another argument`);
  const flag = typeof value === "boolean" ? FLAGS.get(claude.name) : undefined;
  if (flag) {
    const words = spaced(host.name);
    const [isSame, isReverse] = [flag.same.test(words), flag.reverse.test(words)];
    const shouldBeEqual = isSame !== NEGATION.test(words);
    const isRight = isSame === isReverse || shouldBeEqual === (claude.value === host.value);
    expectThat(isRight, () => `${journey}, which says the reverse`);
  }
  if (claude.name === "timeout" && typeof value === "number") {
    const unit = unitOf(spaced(host.name)) ?? unitOf(own(host.parameter, "description"));
    const ratio = unit === undefined ? 1 : (Number(host.value) * unit) / Number(claude.value);
    expectThat(ratio > 0.5 && ratio < 2, () => `${journey}, though one of the host's units is ${unit} ms`);
  }

  // To leave out 0 or false is harmless, unless the default is something else.
  const targetDefault = own(to.parameter, "default") ?? (to.name === "-n" ? true : undefined);
  if (typeof value === "string" || value !== to.value || !targetDefault) return;
  const falsy = typeof value === "number" ? 0 : false;
  // Claude takes a timeout or an offset of 0 as none, and a host may not allow 0.
  if (falsy === 0 && (["timeout", "offset"].includes(claude.name) || own(to.parameter, "minimum") !== 0)) return;
  const varied = await probe.vary(source.path, falsy);
  expectThat(
    !varied || slotsIn(varied).some(({ name }) => name === to.name),
    () => `${from.name} ${shown(falsy)} is dropped, so ${to.name} takes its default, ${shown(targetDefault)}`,
  );
}

/** A flag that is left out has its default, so it must not be translated as the other value is. */
async function checkAbsentFlag(side: ToolSide, probe: Probe, { name, path, value }: Slot): Promise<void> {
  const isOffInClaude = side.direction === "toHost" && FLAGS.has(name);
  const usual = isOffInClaude ? false : own(parameterAt(side.schema, path), "default");
  if (typeof value !== "boolean" || typeof usual !== "boolean" || path.length > 1) return;
  if (side.required.includes(name)) return;
  const { [name]: given, ...others } = probe.call.input;
  const [asUsual, reversed] = [await probe.vary(path, usual), await probe.vary(path, !usual)];
  if (!asUsual || !reversed || sameJson(asUsual.calls, reversed.calls)) return;
  const absent = await probe.translate({ ...probe.call, input: others }, probe.context);
  const [ofAbsent, ofUsual, ofReversed] = [absent, asUsual, reversed].map((one) => withDefaults(side, one));
  expectThat(
    absent.fidelity !== "exact" || !sameJson(ofAbsent, ofReversed) || sameJson(ofAbsent, ofUsual),
    () => `without ${name}, whose default is ${usual}, the call becomes ${shown(absent.calls)}, as for ${!usual}`,
  );
}

/** The calls as their tools take them, with each flag that is left out at its default. */
function withDefaults(side: ToolSide, { calls }: Translation): ToolCall[] {
  return calls.map(({ name, input }) => {
    const defaults = Object.entries(parametersOf(side.targetSchema(name)) ?? {})
      .map(([argument, parameter]) => [argument, own(parameter, "default")] as const)
      .filter(([, value]) => typeof value === "boolean");
    return { name, input: { ...Object.fromEntries(defaults), ...input } };
  });
}

function unitOf(text: unknown): number | undefined {
  const named = UNITS.filter(({ pattern }) => typeof text === "string" && pattern.test(text));
  return named.length === 1 ? named[0]!.milliseconds : undefined;
}

/** Values that find a number that is capped in silence, and two choices that are taken for one. */
function distinctValuesOf(side: ToolSide, { name, path }: Slot): unknown[] {
  const parameter = parameterAt(claudeTool(side.name)?.schema, path);
  const choices = own(parameter, "enum");
  if (Array.isArray(choices)) return choices;
  if (name === "timeout") return [60_000, 180_000, 420_000, 600_000];
  return ["limit", "offset", "head_limit"].includes(name) ? [2, 3, 150, 900, 1900] : [];
}
