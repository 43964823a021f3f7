import { MCP_PREFIX } from "../conversation/mcp-name";
import { valueAt } from "../json/pointer";
import { isRecord, own, type JsonObject } from "../json/record";
import type { JsonSchema } from "../json/schema";
import type { Ask, Case, CaseInfo } from "./case";
import { comparablePairs, expectSame, expectValid, validatorOf } from "./expect";
import type { Declared } from "./harness/protocol";
import { checkLaw, type Law } from "./laws/law";
import type { SubjectKind } from "./spec";

/** One case of a fixture file: see conformance/schemas/v1/fixtures.schema.json. */
export interface Fixture extends CaseInfo {
  kind: SubjectKind;
  /** `set`: it runs on what `createToolpact` composes, and not on each provider. */
  scope?: "provider" | "set";
  /** The file of a user's fixture. Absent for the suite's own. */
  userFile?: string;
  host?: string;
  format?: string;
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

/** Whether a provider is of a fixture's kind and host, and has its operation. */
export function fits({ kind, host, format, op, scope }: Fixture, provider: Declared): boolean {
  return (
    kind === provider.kind &&
    (!host || host === provider.host) &&
    (!format || format === provider.format) &&
    (op !== "track" || Boolean(provider.track)) &&
    (op !== "release" || Boolean(provider.release)) &&
    (op !== "resultToClaude" || Boolean(provider.resultToClaude)) &&
    (op !== "matchingRules" || scope !== "set")
  );
}

/** A fixture as a case for one provider. */
export function fixtureCase(fixture: Fixture, provider: Declared, laws: readonly Law[]): Case {
  if (fixture.law === undefined)
    return { ...fixture, skip: whyNot(fixture, provider), run: (ask) => runFixture(fixture, ask) };
  const law = laws.find(({ id }) => id === fixture.law);
  return {
    ...fixture,
    skip: law ? law.skip : `the provider has no law ${fixture.law}`,
    run: (ask) => checkLaw(law!, fixture.input, ask),
  };
}

/** A tool that is unknown to most mappings may be known to this one. */
function whyNot({ requirements, input }: Fixture, { tools, profiles }: Declared): string | undefined {
  if (!requirements.includes("MAP-2")) return undefined;
  const name = String(own(input.call, "name"));
  if (tools?.some((tool) => [tool.claude, tool.host, ...(tool.aliases ?? [])].includes(name)))
    return `the mapping lists ${name}`;
  return name.startsWith(MCP_PREFIX) && profiles?.includes("mcp-names") ? "the mapping claims mcp-names" : undefined;
}

async function runFixture({ op, input, expect, requirements }: Fixture, ask: Ask): Promise<void> {
  const result = await ask(op!, input);
  if (expect!.schema !== undefined) return expectValid(validatorOf(expect!.schema), result);
  const pairs = (value: unknown) => comparablePairs(value, requirements.includes("PAIR-10"));
  const comparable = (value: unknown) => {
    if (op === "pair") return pairs(value);
    if (op === "track") return { pushes: pairs(own(value, "pushes")), pairs: pairs(own(value, "pairs")) };
    return value;
  };
  expectSame(comparable(expect!.result), comparable(result));
}
