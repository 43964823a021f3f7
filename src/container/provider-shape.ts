import { isRecord, nonEmpty, type JsonObject } from "../json/record";
import { ruleError, type Place } from "../json/rule-error";

/** Refuses a provider unless something holds of the field at a JSON pointer. */
type Expect = (holds: unknown, pointer: string, problem: string) => void;

/** What a provider of one kind must have. */
export interface Shape {
  methods: readonly string[];
  optionalMethods?: readonly string[];
  /** Checks the fields that are not methods. */
  checkFields?(provider: JsonObject, expect: Expect): void;
}

/** Throws unless a provider has its kind's shape. */
export function assertProvider(shape: Shape, provider: unknown, place: Place): void {
  if (!isRecord(provider)) throw ruleError(place, `must be an object or a class, not ${typeName(provider)}`);
  const expect: Expect = (holds, pointer, problem) => {
    if (!holds) throw ruleError({ ...place, pointer: place.pointer + pointer }, problem);
  };
  const givenMethods = shape.optionalMethods?.filter((method) => provider[method] !== undefined) ?? [];
  for (const method of [...shape.methods, ...givenMethods])
    expect(typeof provider[method] === "function", `/${method}`, "must be a function");
  expect(isNames(provider.profiles), "/profiles", "must be an array of names");
  shape.checkFields?.(provider, expect);
}

/** Checks a ToolMapping's host and tools. */
export function checkMappingFields({ host, tools }: JsonObject, expect: Expect): void {
  expect(nonEmpty(host), "/host", "must be the host's name");
  expect(Array.isArray(tools), "/tools", "must be an array");
  (tools as unknown[]).forEach((tool, index) => {
    const fields = isRecord(tool) ? tool : {};
    for (const side of ["claude", "host"])
      expect(nonEmpty(fields[side]), `/tools/${index}/${side}`, "must be a tool's name");
    for (const list of ["aliases", "cosmetic"])
      expect(isNames(fields[list]), `/tools/${index}/${list}`, "must be an array of names");
  });
}

/** Checks an EventDialect's name, host, project variable and `canAsk`. */
export function checkDialectFields(
  { name, host, projectVariable, runsHooksOf, canAsk }: JsonObject,
  expect: Expect,
): void {
  expect(nonEmpty(name), "/name", "must be the dialect's name");
  expect(host === undefined || nonEmpty(host), "/host", "must be the host's name");
  expect(runsHooksOf === undefined || nonEmpty(runsHooksOf), "/runsHooksOf", "must be a dialect's name");
  expect(projectVariable === undefined || nonEmpty(projectVariable), "/projectVariable", "must be a variable's name");
  expect(canAsk === undefined || typeof canAsk === "boolean", "/canAsk", "must be true or false");
}

/** Checks a HistoryFormat's name, host, body field, log and traits. */
export function checkFormatFields({ name, host, bodyField, log, traits }: JsonObject, expect: Expect): void {
  expect(nonEmpty(name), "/name", "must be the format's name");
  expect(host === undefined || nonEmpty(host), "/host", "must be the host's name");
  expect(bodyField === undefined || nonEmpty(bodyField), "/bodyField", "must be a field's name");
  const playsEdits = isRecord(log) && typeof log.replay === "function" && typeof log.replace === "function";
  expect(log === undefined || playsEdits, "/log", "must have the methods replay and replace");
  expect(traits === undefined || isRecord(traits), "/traits", "must be an object");
}

/** Checks an Agent's names and folders. */
export function checkAgentFields({ name, title, program, host, folders, settings }: JsonObject, expect: Expect): void {
  expect(nonEmpty(name), "/name", "must be the agent's name");
  expect(nonEmpty(title), "/title", "must be what people call the agent");
  expect(nonEmpty(program), "/program", "must be the name of its executable");
  expect(host === undefined || nonEmpty(host), "/host", "must be the host's name");
  expect(folders && isNames(folders), "/folders", "must be an array of folders");
  expect(Array.isArray(settings), "/settings", "must be an array");
  (settings as unknown[]).forEach((place, index) => {
    const isPlace = isRecord(place) && place.folders && isNames(place.folders) && isNames(place.files);
    expect(isPlace, `/settings/${index}`, "must be {folders, files?}, each an array of paths");
  });
}

/** What a value that is not an object is, for a message. */
export function typeName(value: unknown): string {
  if (value == null) return String(value);
  return Array.isArray(value) ? "an array" : `a ${typeof value}`;
}

function isNames(list: unknown): boolean {
  return list === undefined || (Array.isArray(list) && list.every(nonEmpty));
}
