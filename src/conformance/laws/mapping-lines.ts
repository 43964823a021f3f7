import { own, type JsonObject } from "../../json/record";
import { shown } from "../../json/schema";
import { parametersOf } from "../../mapping/parameter";
import { expectThat } from "../expect";
import type { Law } from "./law";
import { probeLaw, spaced, type Probe } from "./mapping-probes";
import type { ToolSide } from "./tool-side";

const FIRST = /^(line )?(start|first|from|begin|offset|skip)( lines?)?( number)?$|^line$/;
const LAST = /^(line )?(end|last|to|until|stop)( line)?( number)?$/;
const COUNT = /^(line )?(limit|count)$|^(max|num|n) lines$/;
const FROM_ZERO = /\b(0|zero)[- ](based|indexed)|\b(from|at|is( line)?) (0|zero)\b|lines to skip/i;
const FROM_ONE = /\b(1|one)[- ](based|indexed)|\b(from|at|is( line)?) (1|one)\b/i;
const [START, LENGTH] = [40, 70];

/** The host's arguments that say which lines to read, where their names are plain. */
interface LineArguments {
  first?: string;
  last?: string;
  count?: string;
  /** The numbers that the host may give to a file's first line: both 0 and 1, unless its schema says which. */
  origins: number[];
  /** How far `last` may lie past the last line that is read. */
  overshoots: number[];
}

/** The law that a Read covers the same lines on both sides. */
export function lineLaws(side: ToolSide): Law[] {
  if (side.tool.claude !== "Read") return [];
  const schema = side.direction === "toHost" ? side.targetSchema(side.target) : side.schema;
  const names = lineArgumentsOf(parametersOf(schema) ?? {});
  if (names.first === undefined) return [];
  const info = side.about("lines", "MAP-27", "the same lines are read");
  return [probeLaw(side, info, (probe) => checkLines(side, probe, names))];
}

function lineArgumentsOf(parameters: JsonObject): LineArguments {
  const describe = (name?: string) => String(own(own(parameters, name ?? ""), "description") ?? "");
  const find = (pattern: RegExp) =>
    Object.keys(parameters).find((name) => pattern.test(spaced(name)) && !/byte|char/i.test(describe(name)));
  const [first, last, count] = [find(FIRST), find(LAST), find(COUNT)];
  const isFromZero = FROM_ZERO.test(describe(first));
  const isFromOne = FROM_ONE.test(describe(first)) || own(own(parameters, first ?? ""), "minimum") === 1;
  const isExclusive = /exclusive|excluded|not included/i.test(describe(last));
  const isInclusive = /inclusive|(?<!not )included/i.test(describe(last));
  return {
    first,
    last,
    count,
    origins: zeroOrOne(isFromZero, isFromOne),
    overshoots: zeroOrOne(isInclusive, isExclusive),
  };
}

function zeroOrOne(isZero: boolean, isOne: boolean): number[] {
  if (isZero === isOne) return [0, 1];
  return isZero ? [0] : [1];
}

async function checkLines(side: ToolSide, { call, context, translate }: Probe, names: LineArguments): Promise<void> {
  if (Object.keys(call.input).some((name) => !side.required.includes(name))) return;
  const isOut = side.direction === "toHost";
  const extent = names.last ?? names.count;
  const hostRange = { [names.first!]: START, ...(extent !== undefined && { [extent]: LENGTH }) };
  const claudeRange = { offset: START, ...(extent !== undefined && { limit: LENGTH }) };
  const input = { ...call.input, ...(isOut ? claudeRange : hostRange) };
  if (!side.isValid(input)) return;
  const { fidelity, calls } = await translate({ ...call, input }, context);
  if (fidelity !== "exact" || calls.length !== 1 || calls[0]!.name !== side.target) return;
  const [claude, host] = isOut ? [input, calls[0]!.input] : [calls[0]!.input, input];
  const [first, last, count] = [names.first, names.last, names.count].map((name) => name && own(host, name));
  if (typeof first !== "number") return;

  const journey = `${shown(input)} becomes ${shown(calls[0]!.input)}`;
  expectThat(
    names.origins.some((origin) => first - origin + 1 === (own(claude, "offset") ?? 1)),
    () =>
      `${journey}, which starts at another line: offset counts from 1, and ${names.first} from ${names.origins.join(" or ")}`,
  );
  const limit = own(claude, "limit");
  if (typeof last === "number") {
    expectThat(
      names.overshoots.some((overshoot) => last - overshoot - first + 1 === limit),
      () => `${journey}, which ends at another line: limit is a count, and ${names.last} is a position`,
    );
  } else if (typeof count === "number") {
    expectThat(count === limit, () => `${journey}, which reads another number of lines`);
  }
}
