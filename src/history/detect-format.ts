import { isRecord, type JsonObject } from "../json/record";
import { InputError } from "../text/input-error";
import { suggest } from "../text/suggest";
import { listIn, type ListPath } from "./body-list";
import { isCallOrResult } from "./entry-parts";
import type { HistoryFormat } from "./history-format";

/** A format by its name. */
export function formatNamed(formats: readonly HistoryFormat[], name: string): HistoryFormat {
  const format = formats.find((one) => one.name === name);
  if (!format) throw new InputError("format", `unknown format "${name}". ${suggest(name, namesOf(formats))}`);
  return format;
}

/** The formats' names, sorted. */
export function namesOf(formats: readonly HistoryFormat[]): string[] {
  return formats.map(({ name }) => name).sort();
}

/**
 * The format that one entry proves: by a call or a result in its spelling, or by being a line of its transcript.
 * A later format is asked first, so that a plugin comes before the built-ins.
 */
export function formatProvedBy(formats: readonly HistoryFormat[], entry: unknown): HistoryFormat | undefined {
  if (!isRecord(entry)) return undefined;
  return formats.findLast(
    (format) =>
      format.recognises(entry) && (format.traits?.isTranscript || format.read(entry)?.parts.some(isCallOrResult)),
  );
}

/** For entries of which none proves a format: the one that recognises most of them, or else that reads most of them. */
export function likeliestFormat(
  formats: readonly HistoryFormat[],
  entries: readonly unknown[],
): HistoryFormat | undefined {
  const objects = entries.filter(isRecord);
  const recognising = bestBy(formats.toReversed(), (format) => objects.filter((one) => format.recognises(one)).length);
  if (recognising) return recognising;
  const listFormats = formats.filter(({ traits }) => !traits?.isTranscript);
  if (entries.length === 0) return listFormats[0];
  return bestBy(listFormats, (format) => objects.filter((one) => format.read(one)?.role).length);
}

/** Where the history stands, if the value is a request body. */
export function bodyFieldOf(formats: readonly HistoryFormat[], value: unknown): ListPath | undefined {
  if (!isRecord(value) || formatProvedBy(formats, value)) return undefined;
  // A request may give its one prompt as a string.
  const holdsHistory = (field: unknown) => Array.isArray(field) || (typeof field === "string" && "model" in value);
  return formats.map((format) => listPathOf(format, value)).find((path) => path && holdsHistory(listIn(value, path)));
}

function listPathOf(format: HistoryFormat, body: JsonObject): ListPath | undefined {
  if (format.listPath) return format.listPath(body);
  return format.bodyField === undefined ? undefined : [format.bodyField];
}

/** Whether an object could be an entry of any of the formats. */
export function isAnyEntry(formats: readonly HistoryFormat[], value: JsonObject): boolean {
  return formats.some((format) => format.recognises(value) || format.read(value)?.role);
}

/** The first of the formats with the highest score, if that is above zero. */
function bestBy(formats: HistoryFormat[], scoreOf: (format: HistoryFormat) => number): HistoryFormat | undefined {
  const scores = formats.map(scoreOf);
  const highest = Math.max(0, ...scores);
  return highest > 0 ? formats[scores.indexOf(highest)] : undefined;
}
