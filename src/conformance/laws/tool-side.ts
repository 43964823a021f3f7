import fc from "fast-check";
import { isRecord, type JsonObject } from "../../json/record";
import type { JsonSchema } from "../../json/schema";
import type { Direction, MappedTool, MappingContext, ToolCall } from "../../mapping/tool-mapping";
import { causeOf } from "../../text/cause";
import { CaseFailed, CaseSkipped } from "../case";
import { validatorOf } from "../expect";
import { fromSchema, type Style } from "./from-schema";

/** One tool, seen from the side that a call comes from. */
export class ToolSide {
  readonly name: string;
  readonly target: string;
  readonly schema?: JsonSchema;
  /** The start of its laws' ids. */
  readonly id: string;
  /** With every tool that the mapping knows switched on. */
  readonly fullContext: MappingContext;

  constructor(
    readonly tool: MappedTool,
    readonly direction: Direction,
    readonly tools: readonly MappedTool[],
  ) {
    const isOut = direction === "toHost";
    [this.name, this.target] = isOut ? [tool.claude, tool.host] : [tool.host, tool.claude];
    this.schema = isOut ? tool.schemas?.claude : tool.schemas?.host;
    this.id = `law/mapping/${direction}/${this.name}`;
    this.fullContext = { cwd: "/repo", hostTools: tools.flatMap(({ host, aliases = [] }) => [host, ...aliases]) };
  }

  /** Calls made from the schema; with none, the call with no arguments. */
  calls(style: Style, name = this.name): fc.Arbitrary<ToolCall> {
    const inputs = this.schema === undefined ? fc.constant({}) : fromSchema(this.schema, style);
    return inputs.map((input) => ({ name, input: isRecord(input) ? input : {} }));
  }

  contexts(): fc.Arbitrary<MappingContext | undefined> {
    return fc.constantFrom(undefined, this.fullContext);
  }

  isValid(input: JsonObject): boolean {
    return this.schema === undefined || declaredValidator(this.schema, this.name)(input);
  }

  /** Passes over a generated call that the schema does not allow after all. */
  requireValid({ input }: ToolCall): void {
    if (!this.isValid(input)) throw new CaseSkipped("no valid call could be generated from the schema");
  }

  /** The schema of a tool on the other side, if the mapping gives it. */
  targetSchema(name: string): JsonSchema | undefined {
    const side = this.direction === "toHost" ? "host" : "claude";
    return [this.tool, ...this.tools].find((tool) => tool[side] === name)?.schemas?.[side];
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
