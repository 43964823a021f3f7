import { printableJson } from "../text/printable";
import { asDouble, parseExactly, stringifyExactly, Survey, surveyOf } from "./exact-numbers";
import { TOO_DEEP } from "./limits";
import { isRecord, setOwn } from "./record";

/** One line of a JSON-lines file. */
export interface JsonLine {
  /** Its number, from 1. */
  line: number;
  text: string;
  /** Undefined if the line has a fault. */
  value: unknown;
  fault?: { cause: "syntax" | "depth"; problem: string };
}

/** A line's own numbers are times and counts, which are computed with. Those further in may be a tool's. */
function withDigits(rounded: unknown, text: string, survey: Survey): unknown {
  const value = parseExactly(text, rounded, survey);
  if (value !== rounded && isRecord(value))
    for (const key of Object.keys(value)) setOwn(value, key, asDouble(value[key]));
  return value;
}

/** Undefined for a blank line. */
export function parseLine(line: number, text: string): JsonLine | undefined {
  try {
    const value: unknown = JSON.parse(text);
    const survey = surveyOf(value, false);
    if (survey !== Survey.TooDeep) return { line, text, value: withDigits(value, text, survey) };
    return { line, text, value: undefined, fault: { cause: "depth", problem: TOO_DEEP } };
  } catch {
    if (text.trim() === "") return undefined;
    // Files that were joined with `cat` have a BOM at the start of a later line.
    if (text.startsWith("\ufeff")) return parseLine(line, text.slice(1));
    return { line, text, value: undefined, fault: { cause: "syntax", problem: "not valid JSON" } };
  }
}

/** A value as JSON on one line, which is safe to print. */
export function jsonLine(value: unknown): string {
  return printableJson(stringifyExactly(value)) + "\n";
}
