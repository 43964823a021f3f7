import { claudeTool } from "../conversation/claude-tools";
import type { JsonObject } from "../json/record";
import type { MappedTool, ToolCall, Translation } from "../mapping/tool-mapping";
import data from "./tool-texts.json";

/** What holds of each of Claude's tools on any host. Claude Code's own texts promise what only Claude Code does. */
const TEXTS: Record<string, { summary: string; arguments: Record<string, string> }> = data;

/** The tools that a host may stand in for. Claude's others keep state inside the CLI. */
export const CLAUDE_NAMES: readonly string[] = Object.keys(TEXTS);

const SAMPLES: JsonObject = { string: "1", boolean: true, integer: 1, number: 1000, array: ["a"] };

/** A tool as the model is offered it. */
export interface ToolOffer {
  description: string;
  inputSchema: JsonObject;
}

/** What a description is made from, besides the tool. */
export interface ToolFacts {
  /** How the host gets a call. */
  toHost(call: ToolCall): Translation;
  /** The time limit of a command that is given none, where the bridge sets one. */
  defaultTimeoutMs?: number;
}

/**
 * One of Claude's tools as this host runs it. An argument that the host can't take is left out, with what to do
 * instead, and the differences that the mapping declares are told beforehand.
 */
export function describeTool(tool: MappedTool, { toHost, defaultTimeoutMs }: ToolFacts): ToolOffer {
  const texts = TEXTS[tool.claude]!;
  const { schema, properties, required } = argumentsOf(tool.claude);
  const sampleOf = (name: string) => SAMPLES[String(properties[name]!.type)];
  const plainInput = Object.fromEntries(required.map((name) => [name, sampleOf(name)]));
  const plain = toHost({ name: tool.claude, input: plainInput });

  const offered: JsonObject = {};
  const refusals: string[] = [];
  for (const [name, property] of Object.entries(properties)) {
    const sample = (property.enum as unknown[] | undefined)?.[0] ?? sampleOf(name);
    const { fidelity, notes } = toHost({ name: tool.claude, input: { ...plainInput, [name]: sample } });
    const ownNotes = notes.filter((note) => !plain.notes.includes(note));
    if (fidelity === "unsupported" && plain.fidelity !== "unsupported") refusals.push(...ownNotes);
    else offered[name] = { ...property, description: [texts.arguments[name], ...ownNotes].join(" ").trim() };
  }

  const differences = { ...tool.differences };
  if (defaultTimeoutMs !== undefined)
    differences["no-time-limit"] = `A command with no timeout gets one of ${defaultTimeoutMs} milliseconds.`;
  const lines = [
    ...plain.notes,
    ...Object.values(differences),
    ...refusals.map((note) => `There is no ${note}`),
    `Your instructions may call this tool \`${tool.host}\`. Call it as ${tool.claude}, with the arguments given here.`,
  ];
  return {
    description: `${texts.summary}\n\n${lines.map((line) => `- ${line}`).join("\n")}`,
    inputSchema: { ...schema, properties: offered },
  };
}

/** Whether a call has every argument that one of Claude's tools needs. */
export function hasClaudesArguments({ name, input }: ToolCall): boolean {
  return argumentsOf(name).required.every((key) => key in input);
}

/** Whether a call has no argument that one of Claude's tools lacks. */
export function hasOnlyClaudesArguments({ name, input }: ToolCall): boolean {
  const { properties } = argumentsOf(name);
  return Object.keys(input).every((key) => Object.hasOwn(properties, key));
}

function argumentsOf(name: string): { schema: JsonObject; properties: Record<string, JsonObject>; required: string[] } {
  const { schema } = claudeTool(name)!;
  return { schema, properties: schema.properties as Record<string, JsonObject>, required: schema.required as string[] };
}
