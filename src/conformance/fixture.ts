import { valueAt } from "../json/pointer";
import { isRecord, own, type JsonObject } from "../json/record";
import type { JsonSchema } from "../json/schema";
import { CaseSkipped, type Ask, type CaseInfo } from "./case";
import { comparablePairs, expectSame, expectValid, validatorOf } from "./expect";
import type { Declared } from "./harness/protocol";
import type { SubjectKind } from "./spec";

/** One case of a fixture file: see conformance/schemas/v1/fixtures.schema.json. */
export interface Fixture extends CaseInfo {
  kind: SubjectKind;
  host?: string;
  op?: string;
  law?: string;
  input: JsonObject;
  expect?: { result?: unknown; schema?: JsonSchema };
}

/** Replaces each `{"$input": POINTER}` with that part of the input. */
export function resolveReferences(value: unknown, input: JsonObject): unknown {
  if (Array.isArray(value)) return value.map((item) => resolveReferences(item, input));
  if (!isRecord(value)) return value;
  if (typeof value.$input !== "string") {
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, resolveReferences(inner, input)]));
  }
  const found = valueAt(input, value.$input);
  if (found === undefined) throw new Error(`the input has nothing at ${value.$input}`);
  return found;
}

/** Runs a fixture that has an operation and an expectation. */
export async function runFixture(
  { op, input, expect, requirements }: Fixture,
  provider: Declared,
  ask: Ask,
): Promise<void> {
  if (requirements.includes("MAP-2")) {
    const name = own(input.call, "name") as string;
    const listed = provider.tools?.some((tool) => [tool.claude, tool.host, ...(tool.aliases ?? [])].includes(name));
    if (listed) throw new CaseSkipped(`the mapping lists ${name}`);
    if (name.includes("_") && provider.profiles?.includes("mcp-names"))
      throw new CaseSkipped("the mapping claims mcp-names");
  }
  const result = await ask(op!, input);
  if (expect!.schema !== undefined) return expectValid(validatorOf(expect!.schema), result);
  const pairs = (value: unknown) => comparablePairs(value, requirements.includes("PAIR-10"));
  const comparable = (value: unknown) =>
    op === "pair"
      ? pairs(value)
      : op === "track"
        ? { pushes: pairs(own(value, "pushes")), pairs: pairs(own(value, "pairs")) }
        : value;
  expectSame(comparable(expect!.result), comparable(result));
}
