import type { Direction, MappingContext, ToolCall, ToolResult, Translation } from "../../mapping/tool-mapping";
import { CaseFailed, type Ask } from "../case";
import { expectValid, validatorOf } from "../expect";
import type { Sample } from "./tool-side";

const TRANSLATION = {
  type: "object",
  required: ["fidelity", "calls", "notes"],
  properties: {
    fidelity: { enum: ["exact", "lossy", "unsupported"] },
    calls: {
      type: "array",
      items: {
        type: "object",
        required: ["name", "input"],
        properties: { name: { type: "string" }, input: { type: "object" } },
      },
    },
    notes: { type: "array", items: { type: "string", minLength: 1 } },
  },
  allOf: [
    {
      if: { properties: { fidelity: { const: "unsupported" } } },
      then: { properties: { calls: { maxItems: 0 } } },
      else: { properties: { calls: { minItems: 1 } } },
    },
    {
      if: { properties: { fidelity: { enum: ["lossy", "unsupported"] } } },
      then: { properties: { notes: { minItems: 1 } } },
    },
  ],
};

const RESULT = {
  type: "object",
  required: ["content"],
  properties: { content: { type: "string" }, isError: { type: "boolean" } },
};

/** Asks for a host's result as Claude Code would give it, and fails the case unless it is well formed. */
export async function translateResult(ask: Ask, input: Sample & { result: ToolResult }): Promise<ToolResult> {
  const mapped = await ask<ToolResult>("resultToClaude", input);
  expectValid(validatorOf(RESULT), mapped, "resultToClaude: ");
  return mapped;
}

/** Asks for a translation, and fails the case unless it is well formed (MAP-9). */
export async function translate(
  ask: Ask,
  direction: Direction,
  call: ToolCall,
  context?: MappingContext,
): Promise<Translation> {
  const result = await ask<Translation>(direction, { call, ...(context && { context }) });
  try {
    expectValid(validatorOf(TRANSLATION), result);
    return result;
  } catch (error) {
    throw error instanceof CaseFailed ? new CaseFailed({ ...error.failure, breaks: "MAP-9" }) : error;
  }
}
