import { firstDifference } from "../../json/difference";
import { isRecord } from "../../json/record";
import { shown } from "../../json/schema";
import type { MappedTool } from "../../mapping/tool-mapping";
import { suggest } from "../../text/suggest";
import type { ListedTool } from "./host";

const PROSE = ["description", "title", "$schema", "$comment", "examples"];
const BY_NAME = ["properties", "patternProperties", "$defs", "definitions"];
const DATA = ["const", "default"];
const UNORDERED = ["required", "enum", "type"];

/** How what a mapping says of a host's tool differs from the real one, if it does. */
export function driftOf({ host, schemas }: MappedTool, tools: readonly ListedTool[]): string | undefined {
  const real = tools.find(({ name }) => name === host);
  if (!real)
    return `the host has no tool "${host}". ${suggest(
      host,
      tools.map(({ name }) => name),
    )}`;
  if (schemas?.host === undefined || real.inputSchema === undefined) return undefined;
  const difference = firstDifference(essenceOf(real.inputSchema), essenceOf(schemas.host));
  if (!difference) return undefined;
  const { pointer, expected, actual } = difference;
  return `${host} at ${pointer || "/"}: the host has ${shown(expected)}, the mapping has ${shown(actual)}`;
}

/** A schema without what changes no verdict: its prose, and the order of its sets. */
export function essenceOf(schema: unknown): unknown {
  if (Array.isArray(schema)) return schema.map(essenceOf);
  if (!isRecord(schema)) return schema;
  const kept = Object.entries(schema).filter(([keyword]) => !PROSE.includes(keyword));
  return Object.fromEntries(kept.map(([keyword, value]) => [keyword, essenceAt(keyword, value)]));
}

function essenceAt(keyword: string, value: unknown): unknown {
  if (DATA.includes(keyword)) return value;
  if (UNORDERED.includes(keyword) && Array.isArray(value)) return [...(value as unknown[])].sort();
  if (BY_NAME.includes(keyword) && isRecord(value))
    return Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, essenceOf(inner)]));
  return essenceOf(value);
}
