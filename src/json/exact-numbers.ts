import type * as LosslessJson from "lossless-json";
import { MAX_DEPTH } from "./limits";
import { isRecord, own, type JsonObject } from "./record";

/** A number that a double would change, such as 12345678901234567891, 1e400 or -0. In arithmetic it is that double. */
export class ExactNumber extends Number {
  readonly #digits: string;

  constructor(digits: string) {
    super(digits);
    this.#digits = digits;
  }

  override toString(): string {
    return this.#digits;
  }
}

/** It loads with the first number that needs it. Until then there is no ExactNumber, and no need to look for one. */
let lossless: typeof LosslessJson | undefined;

/** A number with 16 digits or more, with a long exponent, or a negative zero. It also finds them inside strings. */
const SUSPECT = /[:,[]\s*(-?\d(?:[\d.]{15}|[\d.]*[eE][+-]?\d{3})[\d.eE+-]*|-0[0.]*(?![\d.]))/g;

/** The start of a long number. V8 skips through a text by a pattern that is written out, and not by one with `{16}`. */
const LONG_DIGITS = new RegExp(`${"[\\d.]".repeat(16)}(?<=[:,[]\\s*-?[\\d.]{16})`);
const TINY_EXPONENT = /[\d.][eE]-\d\d\d(?<=[:,[]\s*-?[\d.]+[eE]-\d\d\d)/;

/** What one walk through a parsed value finds. Of several findings, the later one counts. */
export enum Survey {
  NoNumber,
  /** Only a long spelling can have been rounded to such a number. */
  OrdinaryNumber,
  /** So can one with a tiny exponent, such as 1e-400. */
  Zero,
  /** Negative zero, or a number at an end of a double's range. */
  ExtremeNumber,
  /** It is nested deeper than the limit. */
  TooDeep,
}

/**
 * Surveys what `JSON.parse` made of a text.
 *
 * @param countsOwnNumbers - False leaves out the numbers that are fields of the outermost object.
 */
export function surveyOf(value: unknown, countsOwnNumbers = true, allowed = MAX_DEPTH): Survey {
  if (typeof value === "number") {
    if (Object.is(value, 0)) return Survey.Zero;
    return Math.abs(value) > 1e-300 && Math.abs(value) < 1e300 ? Survey.OrdinaryNumber : Survey.ExtremeNumber;
  }
  if (typeof value !== "object" || value === null) return Survey.NoNumber;
  if (allowed === 0) return Survey.TooDeep;
  let found = Survey.NoNumber;
  if (Array.isArray(value)) {
    for (const item of value) if (typeof item !== "string") found = Math.max(found, surveyOf(item, true, allowed - 1));
    return found;
  }
  for (const key in value) {
    const field = (value as JsonObject)[key];
    if (typeof field === "object" || (typeof field === "number" && countsOwnNumbers))
      found = Math.max(found, surveyOf(field, true, allowed - 1));
  }
  return found;
}

/** To search a text for every suspect takes a third as long as to parse it, and its value rules most of them out. */
function mayBeRounded(text: string, survey: Survey): boolean {
  if (survey === Survey.NoNumber) return false;
  return (
    survey === Survey.ExtremeNumber || LONG_DIGITS.test(text) || (survey === Survey.Zero && TINY_EXPONENT.test(text))
  );
}

function hasSuspect(text: string): boolean {
  SUSPECT.lastIndex = 0;
  for (let found = SUSPECT.exec(text); found; found = SUSPECT.exec(text)) {
    if (String(Number(found[1])) !== found[1]) return true;
  }
  return false;
}

/** Empties each string but the keys. The library builds a string a character at a time, and an image has millions. */
function withoutStrings(json: string): string {
  return json
    .replace(/\\["\\]/g, (escape) => (escape === '\\"' ? "\\u0022" : "\\u005c"))
    .replace(/"[^"]*"(\s*:)?/g, (string, colon?: string) => (colon ? string : '""'));
}

function readNumber(digits: string): number | ExactNumber {
  const number = Number(digits);
  const isSame = Number.isFinite(number) && lossless!.compareNumber(String(number), digits) === 0;
  return isSame && !Object.is(number, -0) ? number : new ExactNumber(digits);
}

/**
 * Parses JSON whose values may be written again. Each number that a double would change is an {@link ExactNumber}.
 *
 * @param rounded - What `JSON.parse` made of the text, if the caller has that already.
 * @param survey - Its survey, likewise.
 */
export function parseExactly(text: string, rounded: unknown = JSON.parse(text), survey = surveyOf(rounded)): unknown {
  if (survey === Survey.TooDeep || !mayBeRounded(text, survey) || !hasSuspect(text)) return rounded;
  const skeleton = withoutStrings(text);
  if (!hasSuspect(skeleton)) return rounded;
  lossless ??= require("lossless-json") as typeof LosslessJson;
  const exact = lossless.parse(skeleton, null, { parseNumber: readNumber, onDuplicateKey: ({ newValue }) => newValue });
  return withNumbersOf(exact, rounded);
}

function withNumbersOf(exact: unknown, value: unknown): unknown {
  if (Array.isArray(value)) return value.map((item, index) => withNumbersOf(own(exact, String(index)), item));
  if (!isRecord(value)) return exact instanceof ExactNumber ? exact : value;
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, withNumbersOf(own(exact, key), field)]));
}

/** `JSON.stringify`, but an {@link ExactNumber} keeps its digits. */
export function stringifyExactly(value: unknown, indent?: number): string {
  if (!holdsExactNumber(value)) return JSON.stringify(value, null, indent);
  return lossless!.stringify(value, null, indent, [{ test: (one) => one instanceof ExactNumber, stringify: String }])!;
}

/** Whether a value is an {@link ExactNumber}, or has one at any depth. */
export function holdsExactNumber(value: unknown): boolean {
  if (!lossless || typeof value !== "object" || value === null) return false;
  return value instanceof ExactNumber || Object.values(value).some(holdsExactNumber);
}

/** The nearest double in place of an {@link ExactNumber}. Any other value stays. */
export function asDouble(value: unknown): unknown {
  return value instanceof Number ? value.valueOf() : value;
}

/** A deep copy of JSON, with each value that is no array or object passed through `change`. */
export function copyJson(value: unknown, change = (leaf: unknown) => leaf): unknown {
  if (Array.isArray(value)) return value.map((item) => copyJson(item, change));
  if (!isRecord(value)) return change(value);
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, copyJson(field, change)]));
}
