import fc from "fast-check";
import { isRecord, obtain, own, type JsonObject } from "../../json/record";
import type { JsonSchema } from "../../json/schema";
import { alternativesOf, propertiesOf, requiredBy } from "../../json/schema-alternatives";
import type { Direction, MappedTool, MappingContext, ToolCall } from "../../mapping/tool-mapping";
import { causeOf } from "../../text/cause";
import { CaseFailed, CaseSkipped, type CaseInfo } from "../case";
import { validatorOf } from "../expect";
import { fromSchema, type Style } from "./from-schema";

/** A call, and the session that it is made in. */
export type Sample = { call: ToolCall; context?: MappingContext };

/** A mapping, as its laws see it. */
export interface MappingUnderTest {
  tools: readonly MappedTool[];
  /** The calls of its own examples. */
  examples: readonly (Sample & { direction: Direction })[];
}

/** Whether a tool is translated in a direction. */
export function goes({ oneWay }: MappedTool, direction: Direction): boolean {
  return oneWay === undefined || oneWay === direction;
}

/** The names that a tool's calls have before they are translated. */
export function sourceNames({ claude, host, aliases = [] }: MappedTool, direction: Direction): string[] {
  return direction === "toHost" ? [claude] : [host, ...aliases];
}

/** One tool, seen from the side that a call comes from. */
export class ToolSide {
  readonly name: string;
  readonly target: string;
  readonly schema?: JsonSchema;
  /** Each argument's schema, as it is written. */
  readonly parameters: JsonObject;
  readonly required: string[];
  /** The entries that translate calls of this name: several, where Claude's tools share a host tool. */
  readonly entries: MappedTool[];
  /** The start of its laws' ids. */
  readonly id: string;
  /** With every tool that the mapping knows switched on, but for those that would be chosen before this one. */
  readonly fullContext: MappingContext;
  private readonly generators = new Map<Style, fc.Arbitrary<JsonObject>>();

  constructor(
    readonly tool: MappedTool,
    readonly direction: Direction,
    readonly mapping: MappingUnderTest,
  ) {
    const isOut = direction === "toHost";
    [this.name, this.target] = isOut ? [tool.claude, tool.host] : [tool.host, tool.claude];
    const source = isOut ? "claude" : "host";
    this.entries = mapping.tools.filter((one) => goes(one, direction) && one[source] === this.name);
    this.schema = this.schemaOf(source, this.name);
    const shapes = alternativesOf(this.schema, this.schema);
    this.parameters = propertiesOf(shapes) ?? {};
    this.required = requiredBy(shapes);
    this.id = this.idOf(this.name);
    // Where one of Claude's tools has several host tools, a later one is used only if the earlier ones are off.
    const preferred = isOut ? this.entries.slice(0, this.entries.indexOf(tool)).map(({ host }) => host) : [];
    const hostTools = mapping.tools.flatMap((one) => sourceNames(one, "toClaude"));
    this.fullContext = { cwd: "/repo", hostTools: hostTools.filter((name) => !preferred.includes(name)) };
  }

  /** The start of the ids of the laws on one of the tool's names. */
  idOf(name: string): string {
    const isAlternative = this.direction === "toHost" && this.entries[0] !== this.tool;
    return `law/mapping/${this.direction}/${name}${isAlternative ? `/as/${this.target}` : ""}`;
  }

  /** The id, the requirement and the description of one of the tool's laws. */
  about(law: string, requirement: string, claim: string): CaseInfo {
    return { id: `${this.id}/${law}`, description: `${this.name}: ${claim}`, requirements: [requirement] };
  }

  /** The mapping's examples for a name, less those that are about an unknown or invalid argument. */
  examples(name = this.name): Sample[] {
    const isKnown = (key: string) => Object.keys(this.parameters).length === 0 || Object.hasOwn(this.parameters, key);
    const isOrdinary = (input: JsonObject) => name !== this.name || Object.keys(input).every(isKnown);
    return this.mapping.examples
      .filter(({ direction, call }) => direction === this.direction && call.name === name && isOrdinary(call.input))
      .map(({ call, context }) => ({ call, context }));
  }

  /** Calls made from the schema; with none, the call with no arguments. */
  calls(style: Style, name = this.name): fc.Arbitrary<ToolCall> {
    const inputs = obtain(this.generators, style, () => {
      const values = this.schema === undefined ? fc.constant({}) : this.valuesOf(this.schema, style);
      return values.map((input) => (isRecord(input) ? input : {}));
    });
    return inputs.map((input) => ({ name, input }));
  }

  /** Values for a part of the schema. */
  valuesOf(part: unknown, style: Style): fc.Arbitrary<unknown> {
    // A schema that does not compile is reported before anything is made from it.
    this.isValid({});
    return fromSchema(part, style, this.schema);
  }

  /**
   * Generated calls, mixed with the examples and with variations of them. Only these reach a route that takes some
   * inputs and no others, or a tool whose text has a grammar.
   */
  samples(style: Style, examples = this.examples(), name = this.name): fc.Arbitrary<Sample> {
    const generated = fc.record({
      call: this.calls(style, name),
      context: fc.constantFrom(undefined, this.fullContext),
    });
    if (examples.length === 0) return generated;
    const names = Object.keys(this.parameters);
    const varied = fc
      .tuple(fc.constantFrom(...examples), generated, fc.subarray(names, { maxLength: Math.min(2, names.length) }))
      .map(([{ call, context }, other, changed]): Sample => {
        const kept = Object.entries(call.input).filter(([key]) => !changed.includes(key));
        const taken = Object.entries(other.call.input).filter(([key]) => changed.includes(key));
        return { call: { name, input: Object.fromEntries([...kept, ...taken]) }, context: context ?? other.context };
      });
    return fc.oneof({ arbitrary: generated, weight: 2 }, { arbitrary: varied, weight: 1 });
  }

  /** The inputs of a law that must hold for all calls: every example, and then `runs` samples. */
  trials(style: Style, runs: number): { listed: Sample[]; runs: number; inputs(): fc.Arbitrary<Sample> } {
    const listed = this.examples();
    return { listed, runs: listed.length + runs, inputs: () => this.samples(style) };
  }

  /** Whether the mapping declares that an argument only labels a call. */
  isCosmetic(argument: string): boolean {
    return this.entries.some(({ cosmetic }) => cosmetic?.includes(argument));
  }

  /** Whether the mapping declares that it always drops an argument. */
  isIgnored(argument: string): boolean {
    return this.entries.some(({ ignored }) => ignored?.[this.direction]?.includes(argument));
  }

  isKnown(argument: string): boolean {
    return own(this.parameters, argument) !== undefined;
  }

  isValid(input: JsonObject): boolean {
    if (this.schema === undefined) return true;
    return declaredValidator(this.schema, this.name)(input);
  }

  /** Passes over a generated call that the schema does not allow after all. MAP-12 fails if that is all of them. */
  requireValid({ input }: ToolCall): void {
    if (!this.isValid(input)) throw new CaseSkipped("no valid call could be generated from the schema");
  }

  /** The schema of a tool on the other side, if the mapping gives it. */
  targetSchema(name: string): JsonSchema | undefined {
    return this.schemaOf(this.direction === "toHost" ? "host" : "claude", name);
  }

  /** Of the entries that name a tool, only one need give its schema. */
  private schemaOf(side: "claude" | "host", name: string): JsonSchema | undefined {
    const giver = [this.tool, ...this.mapping.tools].find(
      (tool) => tool[side] === name && tool.schemas?.[side] !== undefined,
    );
    return giver?.schemas?.[side];
  }
}

/** A schema that does not compile is the mapping's fault, not the harness's. */
export function declaredValidator(schema: JsonSchema, tool: string): ReturnType<typeof validatorOf> {
  try {
    return validatorOf(schema);
  } catch (error) {
    throw new CaseFailed({ message: `the schema of ${tool} is not usable: ${causeOf(error)}`, breaks: "MAP-5" });
  }
}
