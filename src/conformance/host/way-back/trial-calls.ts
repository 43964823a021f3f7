import { mapStrings } from "../../../json/map-strings";
import { isRecord, listOf, own, type JsonObject } from "../../../json/record";
import { propertiesOf, alternativesOf, requiredBy } from "../../../json/schema-alternatives";
import type { MappedTool, MappingContext, ToolCall } from "../../../mapping/tool-mapping";
import type { Ask } from "../../case";
import type { Declared } from "../../harness/protocol";
import { translate } from "../../laws/translate";
import { shapesOf, TEXT } from "./call-shapes";
import { valueOf, type Meaning } from "./trial-files";

/** One of the host's tools, and what is needed to make calls of it. */
export interface Subject {
  name: string;
  schema: unknown;
  /** The mapping's entries that translate it. */
  entries: readonly MappedTool[];
  mapping: Declared;
  context: MappingContext;
  ask: Ask;
}

const ANY_MEANING: Meaning[] = ["file", "newFile", "folder", "text", "pattern"];

/** What to try for a host's argument, by the argument of Claude's that it goes to. The likeliest is first. */
const MEANINGS: Record<string, Meaning[]> = {
  file_path: ["file", "newFile", "folder"],
  path: ["folder", "file", "newFile"],
  pattern: ["pattern", "file", "folder"],
  content: ["text"],
  old_string: ["text"],
  new_string: ["text", "file"],
};

const A_COMMAND = /^(command|cmd|script)$/i;
/** What a shell's text ends in where a program's name comes next. */
const BEFORE_PROGRAM = /(^|[&;|({\n]|sh\s+-\w*c)\s*['"]?$/;
const A_PLACE = /path|file|dir|folder|cwd|root|dest|target/i;
const PLAIN_WORD = /^\w+$/;

/** Calls of a host's tool whose arguments stay in `root`: from the way there, the mapping's examples and the schema. */
export async function trialCalls(subject: Subject, root: string): Promise<ToolCall[]> {
  const inputs = await translatedInputs(subject, root);
  const shapes = [...shapesOf(subject.schema), ...exampleShapes(subject)];
  for (const shape of shapes) inputs.push(...(await filled(shape, subject, root)));
  const distinct = new Map(inputs.map((input) => [JSON.stringify(input), input]));
  return [...distinct.values()].map((input) => ({ name: subject.name, input }));
}

/** Only these reach a tool whose text has a grammar, such as a patch. */
async function translatedInputs({ entries, context, ask }: Subject, root: string): Promise<JsonObject[]> {
  const value = (meaning: Meaning, place = 0) => valueOf(meaning, place, root);
  const calls: ToolCall[] = [
    { name: "Read", input: { file_path: value("file") } },
    { name: "Write", input: { file_path: value("file"), content: `${value("text")}\n` } },
    { name: "Write", input: { file_path: value("newFile"), content: `${value("text")}\n` } },
    { name: "Edit", input: { file_path: value("file"), old_string: value("text"), new_string: value("text", 1) } },
    { name: "Grep", input: { pattern: value("pattern"), path: value("folder"), output_mode: "content" } },
    { name: "Glob", input: { pattern: "*.txt", path: value("folder") } },
    { name: "Bash", input: { command: value("command") } },
  ];
  const inputs: JsonObject[] = [];
  for (const { claude, host } of entries.filter(({ oneWay }) => oneWay === undefined))
    for (const call of calls.filter(({ name }) => name === claude)) {
      const sent = await translate(ask, "toHost", call, { ...context, hostTools: [host] });
      inputs.push(...sent.calls.filter(({ name }) => name === host).map(({ input }) => input));
    }
  return inputs;
}

/** An example's paths and commands may lead anywhere, so only its choices are kept, such as `"mode": "append"`. */
function exampleShapes({ name, schema, entries, mapping }: Subject): JsonObject[] {
  const shapes = alternativesOf(schema, schema);
  const [properties, required] = [propertiesOf(shapes), requiredBy(shapes)];
  const runsCommands = entries.some(({ claude }) => claude === "Bash");
  const isChoice = (key: string, value: unknown) => {
    if (listOf(own(own(properties, key), "enum")).includes(value)) return true;
    const isOptional = own(properties, key) !== undefined && !required.includes(key);
    return isOptional && !runsCommands && typeof value === "string" && PLAIN_WORD.test(value) && !A_PLACE.test(key);
  };
  const shapeOf = (input: JsonObject) =>
    Object.entries(input).map(([key, value]) => [key, isChoice(key, value) ? value : mapStrings(value, () => TEXT)]);
  return (mapping.examples ?? [])
    .filter(({ op, input }) => op === "toClaude" && own(input.call, "name") === name)
    .map(({ input }) => own(input.call, "input"))
    .filter(isRecord)
    .map((input) => Object.fromEntries(shapeOf(input)) as JsonObject);
}

/** The shape with the likeliest value for each text, and then with each other value for one text at a time. */
async function filled(shape: JsonObject, subject: Subject, root: string): Promise<JsonObject[]> {
  const meanings = await meaningsOf(shape, subject, root);
  const likeliest = meanings.map(([first]) => first!);
  const others = meanings.flatMap((list, place) =>
    list.slice(1).map((meaning) => likeliest.map((first, other) => (other === place ? meaning : first))),
  );
  return [likeliest, ...others].map((chosen) => fill(shape, (place) => valueOf(chosen[place]!, place, root)));
}

/** The mapping shows what it takes each text for. It may be wrong, so other meanings are tried as well. */
async function meaningsOf(shape: JsonObject, { name, context, ask }: Subject, root: string): Promise<Meaning[][]> {
  const probes: { text: string; argument: string }[] = [];
  const input = fill(shape, (place, argument) => {
    const text = `${root}/probe-${place}-`;
    probes.push({ text, argument });
    return text;
  });
  const { calls } = await translate(ask, "toClaude", { name, input }, context);
  const landed = calls.flatMap((call) => Object.entries(call.input));
  return probes.map(({ text, argument }) => {
    const [key = "", value] = landed.find(([, one]) => typeof one === "string" && one.includes(text)) ?? [];
    const isProgram = key === "command" && BEFORE_PROGRAM.test(String(value).split(text)[0]!);
    if (isProgram || A_COMMAND.test(argument)) return ["command"];
    return (own(MEANINGS, key) as Meaning[] | undefined) ?? ANY_MEANING;
  });
}

function fill(shape: JsonObject, textAt: (place: number, argument: string) => string): JsonObject {
  let place = 0;
  const entries = Object.entries(shape).map(([argument, value]) => [
    argument,
    mapStrings(value, (text) => (text === TEXT ? textAt(place++, argument) : text)),
  ]);
  return Object.fromEntries(entries) as JsonObject;
}
