import type { Lookup } from "../json/condition";
import { copyJson, ExactNumber } from "../json/exact-numbers";
import { own } from "../json/record";
import { fromFolder } from "../text/file-path";
import type { CompiledRule } from "./argument-rule";
import { fill } from "./template";

/** Where a value is going. */
export interface Destination {
  side: "claude" | "host";
  cwd?: string;
}

/** Applies a rule's operations on a single value. */
export function convertValue(given: unknown, rule: CompiledRule, lookup: Lookup, { side, cwd }: Destination): unknown {
  let value = rule.value === undefined ? given : fill(rule.value, lookup);
  if (typeof value === "string") value = copyJson(own(rule.values, value)) ?? value;
  if (typeof value === "number") return convertNumber(value, rule, lookup);
  if (value instanceof ExactNumber) {
    const converted = convertNumber(value.valueOf(), rule, lookup);
    const isComputed = (rule.multiply ?? rule.divide ?? rule.add ?? rule.endFrom ?? rule.countFrom) !== undefined;
    return isComputed || converted !== value.valueOf() ? converted : value;
  }
  if (typeof value !== "string") return value;
  const text = rule.replace ? value.replace(...rule.replace) : value;
  return cwd && (rule.absolute === side || rule.absolute === "both") ? absolute(text, cwd) : text;
}

function convertNumber(given: number, rule: CompiledRule, lookup: Lookup): number {
  const before = (name: string) => Math.max(1, Number(lookup(name)) || 1) - 1;
  let value = (given * (rule.multiply ?? 1)) / (rule.divide ?? 1) + (rule.add ?? 0);
  // 1.1 * 1000 is 1100.0000000000002, which would round up to 1101.
  if (value !== given && !Number.isInteger(value)) value = Number(value.toPrecision(15));
  if (rule.endFrom) value += before(rule.endFrom);
  if (rule.countFrom) value -= before(rule.countFrom);
  return rule.round ? Math.ceil(value) + 0 : value;
}

function absolute(path: string, cwd: string): string {
  return /^~($|[\\/])/.test(path) ? path : fromFolder(cwd, path);
}
