import { own, type JsonObject } from "../json/record";
import { errorInWords } from "./stored-fields";

// The Responses API has a type of item for each kind of tool. This is what sets them apart.

/** A kind of tool whose call and output are two items that share a `call_id`. */
export interface ToolFamily {
  callType: string;
  outputType: string;
  /** The name of a built-in tool. The calls of other tools have a `name`. */
  tool?: string;
  /** The fields that may hold the arguments. */
  inputFields: readonly string[];
  outputField: string;
  /** An output's `status` is the call's. In other families it says only that the item is whole. */
  hasCallStatus?: true;
  /** The fields of an output that says, as well as this family can, that the call failed. */
  failure(text: string): JsonObject;
}

/** One transparent pixel. The output of a computer call can be nothing but a picture. */
const BLANK_SCREEN =
  "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAAC0lEQVR4nGNgAAIAAAUAAXpeqz8AAAAASUVORK5CYII=";

const inWords = (text: string) => ({ output: errorInWords(text) });

const TOOL_FAMILIES: readonly ToolFamily[] = [
  {
    callType: "function_call",
    outputType: "function_call_output",
    inputFields: ["arguments"],
    outputField: "output",
    failure: inWords,
  },
  {
    callType: "custom_tool_call",
    outputType: "custom_tool_call_output",
    inputFields: ["input"],
    outputField: "output",
    failure: inWords,
  },
  {
    callType: "local_shell_call",
    outputType: "local_shell_call_output",
    tool: "local_shell",
    inputFields: ["action"],
    outputField: "output",
    failure: inWords,
  },
  {
    callType: "shell_call",
    outputType: "shell_call_output",
    tool: "shell",
    inputFields: ["action"],
    outputField: "output",
    failure: (text) => ({ output: [{ stdout: "", stderr: text, outcome: { type: "exit", exit_code: 1 } }] }),
  },
  {
    callType: "apply_patch_call",
    outputType: "apply_patch_call_output",
    tool: "apply_patch",
    inputFields: ["operation"],
    outputField: "output",
    hasCallStatus: true,
    failure: (text) => ({ status: "failed", output: text }),
  },
  {
    callType: "computer_call",
    outputType: "computer_call_output",
    tool: "computer",
    inputFields: ["action", "actions"],
    outputField: "output",
    failure: () => ({ status: "incomplete", output: { type: "computer_screenshot", image_url: BLANK_SCREEN } }),
  },
  {
    callType: "tool_search_call",
    outputType: "tool_search_output",
    tool: "tool_search",
    inputFields: ["arguments"],
    outputField: "tools",
    hasCallStatus: true,
    failure: () => ({ status: "incomplete", execution: "client", tools: [] }),
  },
  {
    callType: "program",
    outputType: "program_output",
    tool: "program",
    inputFields: ["code"],
    outputField: "result",
    hasCallStatus: true,
    failure: (text) => ({ status: "incomplete", result: text }),
  },
];

/** A tool that the provider runs, and whose call and output are one item. */
export type HostedTool = Pick<ToolFamily, "callType" | "tool" | "inputFields" | "outputField">;

export const HOSTED_TOOLS: readonly HostedTool[] = [
  { callType: "web_search_call", tool: "web_search", inputFields: ["action"], outputField: "results" },
  { callType: "file_search_call", tool: "file_search", inputFields: ["queries"], outputField: "results" },
  { callType: "code_interpreter_call", tool: "code_interpreter", inputFields: ["code"], outputField: "outputs" },
  {
    callType: "image_generation_call",
    tool: "image_generation",
    inputFields: ["revised_prompt"],
    outputField: "result",
  },
  { callType: "mcp_call", inputFields: ["arguments"], outputField: "output" },
];

/** The family of a call or of an output. */
export function familyOf(item: unknown): ToolFamily | undefined {
  const type = own(item, "type");
  return TOOL_FAMILIES.find(({ callType, outputType }) => type === callType || type === outputType);
}
