import { sameJson } from "../../json/difference";
import { isRecord, type JsonObject } from "../../json/record";
import { shown } from "../../json/schema";
import { endsCall, startsCall } from "../../pairing/call-events";
import type { HookEvent } from "../../pairing/pairer";
import { CaseSkipped, type Ask } from "../case";
import { expectThat } from "../expect";
import {
  ARGUMENTS,
  eventsOf,
  fieldsOf,
  hostFieldsOf,
  isCloser,
  isFailure,
  isSuccess,
  parsedJson,
  withFields,
  type Field,
} from "./dialect-samples";
import { lawOver, type Law } from "./law";
import { follow, withValue } from "./samples";

const isOfCall = (event: HookEvent) => startsCall(event) || endsCall(event);
const isPaired = (event: HookEvent) => isOfCall(event) || isCloser(event);
const named = (pattern: RegExp) => (field: Field) => pattern.test(field.words);

const FOLDER = /(^| )(cwd|pwd|wd|dir|directory|folder|workdir|workspace|root|roots|project)( path)?$/;
const DURATION = /(^| )(duration|elapsed|took|latency)( [a-z]+)?$|^(ms|seconds|secs)$/;
const MILLISECONDS_IN = [
  { unit: / (s|sec|secs|seconds)$|^(seconds|secs)$/, factor: 1000 },
  { unit: /(^| )(ms|millis|milliseconds)$/, factor: 1 },
];

/** One of Claude's fields, and how hosts commonly name what belongs there. */
interface ClaudeField {
  field: string;
  needs: (event: HookEvent) => boolean;
  isSource: (field: Field) => boolean;
  /** The names that leave no doubt. Beside any other, a dialect may have reason to read another field. */
  sure?: RegExp;
}

const CLAUDE_FIELDS: ClaudeField[] = [
  {
    field: "cwd",
    sure: /(^| )(cwd|pwd|workdir|working dir|working directory)$/,
    needs: startsCall,
    isSource: ({ words, value }) => FOLDER.test(words) && /^(\/|~|[A-Za-z]:[\\/])/.test(String(value)),
  },
  {
    field: "session_id",
    sure: /^(session|session id|conversation id)$/,
    needs: isPaired,
    isSource: named(/(^| )(session|conversation|thread|chat)( id)?$|^(sid|run|run id)$/),
  },
  { field: "agent_id", needs: isPaired, isSource: named(/(^| )(agent id|subagent|subagent id)$/) },
  {
    field: "tool_use_id",
    sure: /^(call|tool call|tool use) id$/,
    needs: isOfCall,
    isSource: named(/^(?!parent)(.* )?(call|tool|tool use|invocation) id$|^id$/),
  },
  { field: "duration_ms", needs: endsCall, isSource: named(DURATION) },
  {
    field: "tool_response",
    needs: isSuccess,
    isSource: named(/(^| )(out|output|stdout|result|response|content|text)$/),
  },
  {
    field: "error",
    needs: isFailure,
    isSource: named(/(^| )(error|err|message|reason|stderr|out|output|content|text)$/),
  },
];

/** A text that a dialect might cut, trim, fold or read as a pattern. */
const AWKWARD_TEXT = ` Echo "$&" ${"a".repeat(12_000)}\nrm -rf é `;

/** The laws of what a line holds beside its kind and its outcome. */
export function fieldLaws(lines: readonly JsonObject[], hasReply: boolean): Law[] {
  const eachLine = lines.map((line) => ({ line }));
  return [
    ...CLAUDE_FIELDS.map((claude) =>
      lawOver(eachLine, {
        id: `law/dialect/fields/${claude.field}`,
        description: `what a line has for ${claude.field} reaches it`,
        requirements: ["DIALECT-12"],
        check: ({ line }, ask) => checkReach(line, claude, ask),
      }),
    ),
    lawOver(eachLine, {
      id: "law/dialect/elapsed",
      description: "a result that has its start and its end gives the time between them",
      requirements: ["DIALECT-12"],
      check: ({ line }, ask) => checkElapsed(line, ask),
    }),
    lawOver([{ lines }], {
      id: "law/dialect/results-pair",
      description: "a result has the id and the session of its call",
      requirements: ["DIALECT-12"],
      check: (input, ask) => checkPairing(input.lines, ask),
    }),
    lawOver(eachLine, {
      id: "law/dialect/whole-calls",
      description: "every call of a line is read, whatever its tool, with all of its arguments",
      requirements: ["DIALECT-13"],
      async check({ line }, ask) {
        const events = await eventsOf(line, ask);
        if (!events.some(isOfCall)) throw new CaseSkipped("no example starts or ends a call");
        await checkList(line, events.filter(isOfCall), ask);
        const call = events.find(startsCall);
        if (call) await checkArguments(line, ask);
        if (call && hasReply) await checkOtherTool(line, call, ask);
      },
    }),
  ];
}

async function checkReach(line: JsonObject, claude: ClaudeField, ask: Ask): Promise<void> {
  const { field, needs, isSource, sure } = claude;
  const valuesIn = async (one: JsonObject) => (await eventsOf(one, ask)).filter(needs).map((event) => event[field]);
  const isPlain = ({ value }: Field) => value !== "" && (typeof value === "string" || typeof value === "number");
  const likely = hostFieldsOf(line).filter(isPlain).filter(isSource);
  const certain = sure ? likely.filter(named(sure)) : [];
  const sources = certain.length > 0 ? certain : likely;
  const before = await valuesIn(line);
  const odd = before.find(
    (value) => value !== undefined && value !== null && !(typeof value === "number" && value >= 0),
  );
  expectThat(field !== "duration_ms" || odd === undefined, () => `${shown(odd)} is no duration_ms`);
  if (sources.length === 0 || before.length === 0) return;
  const changed = withFields(line, sources, ({ value }) =>
    typeof value === "number" ? value + 7 : `${String(value)}7`,
  );
  const names = sources.map(({ name }) => `"${name}"`).join(" or ");
  const mayBeElsewhere = field !== "cwd" && certain.length === 0 && before.every((value) => value !== undefined);
  expectThat(
    mayBeElsewhere || !sameJson(before, await valuesIn(changed)),
    () => `the line's ${names} does not reach the event's ${field}`,
  );
  if (field !== "duration_ms" || sources.length > 1 || before.length > 1) return;
  const { words, value } = sources[0]!;
  const factor = MILLISECONDS_IN.find(({ unit }) => unit.test(words))?.factor;
  expectThat(
    factor === undefined || Math.abs(Number(before[0]) - Number(value) * factor) <= 1,
    () => `${names} is ${shown(value)}, which gives a duration_ms of ${shown(before[0])}`,
  );
}

async function checkElapsed(line: JsonObject, ask: Ask): Promise<void> {
  const timeIn = (pattern: RegExp) =>
    hostFieldsOf(line).find(({ words, value }) => pattern.test(words) && /^\d/.test(String(value)));
  const start = timeIn(/(^| )(start|started|began)( at| time| ms)?$/);
  const end = timeIn(/(^| )(end|ended|finished|completed)( at| time| ms)?$/);
  if (!start || !end) return;
  for (const { duration_ms, toolpact_timed } of (await eventsOf(line, ask)).filter(endsCall))
    expectThat(
      typeof duration_ms === "number" || toolpact_timed,
      () => `the time from "${start.name}" to "${end.name}" does not reach the event's duration_ms`,
    );
}

async function checkPairing(lines: readonly JsonObject[], ask: Ask): Promise<void> {
  const read: { line: JsonObject; event: HookEvent }[] = [];
  for (const line of lines) read.push(...(await eventsOf(line, ask)).map((event) => ({ line, event })));
  const calls = read.filter(({ event }) => startsCall(event));
  const results = read.filter(({ event }) => endsCall(event));
  if (calls.length === 0 || results.length === 0) throw new CaseSkipped("the examples lack a call or a result");
  const idsIn = (line: JsonObject) =>
    hostFieldsOf(line).flatMap(({ words, value }) => (/(^| )(call|tool|tool use) id$/.test(words) ? [value] : []));
  for (const result of results) {
    const { tool_use_id: id } = result.event;
    const holds = (value: unknown) => fieldsOf(result.line).some((field) => field.value === value);
    const ownCall = calls.find(({ event }) => id && event.tool_use_id === id);
    const missed = calls.find(
      ({ line, event }) => (event.tool_use_id && holds(event.tool_use_id)) || idsIn(line).some(holds),
    );
    const hasNoIds = !id && !missed?.event.tool_use_id;
    expectThat(
      ownCall || !missed || hasNoIds,
      () =>
        `the result ${shown(result.line)} has the id ${shown(id)}, and its call ${shown(missed!.event.tool_use_id)}`,
    );
    const session = ownCall?.event.session_id;
    expectThat(
      session === undefined || !holds(session) || result.event.session_id === session,
      () => `the result ${shown(result.line)} lacks the session_id of its call, so the two don't pair`,
    );
  }
  const sharing = calls.find(({ event }) => event.tool_use_id && event.tool_use_id === event.session_id);
  expectThat(!sharing, () => `a call's tool_use_id is its session's id: ${shown(sharing!.line)}`);
}

/** A line that has its call in a list may have a second there, which no policy would see. */
async function checkList(line: JsonObject, events: readonly HookEvent[], ask: Ask): Promise<void> {
  const mark = events[0]!.tool_use_id ?? events[0]!.tool_name;
  const places = hostFieldsOf(line).filter(({ value }) => value === mark);
  const depths = places.map(({ path }) => path.findLastIndex((step) => typeof step === "number"));
  if (places.length === 0 || depths.includes(-1)) return;
  const [{ path }, depth] = [places[0]!, depths[0]!];
  const listPath = path.slice(0, depth);
  const other = events[0]!.tool_use_id ? withValue(line, path, `${String(mark)}7`) : line;
  const longer = [...(follow(line, listPath) as unknown[]), follow(other, path.slice(0, depth + 1))];
  const more = (await eventsOf(withValue(line, listPath, longer), ask)).filter(isOfCall);
  expectThat(more.length > events.length, () => `a further item of "${listPath.join(".")}" gives no further event`);
}

async function checkArguments(line: JsonObject, ask: Ask): Promise<void> {
  const valueOf = ({ value }: Field) => (typeof value === "string" ? parsedJson(value) : value);
  const holder = hostFieldsOf(line).find((field) => ARGUMENTS.test(field.words) && isRecord(valueOf(field)));
  if (!holder) return;
  const given = valueOf(holder) as JsonObject;
  const isText = typeof holder.value === "string";
  const inputsWith = async (value: unknown) =>
    (await eventsOf(withValue(line, holder.path, value), ask)).filter(startsCall).map(({ tool_input }) => tool_input);
  const texts = Object.keys(given).filter((name) => typeof given[name] === "string");
  const inputs = await inputsWith(holder.value);
  // Only where the field is the arguments themselves, and no envelope around them, must a further one arrive too.
  const further = inputs.some((input) => sameJson(input, given)) ? ["further_argument"] : [];
  const callFields = (await eventsOf(line, ask)).flatMap((event) => [event.tool_name, event.tool_use_id, event.cwd]);
  for (const name of [...texts.filter((one) => !callFields.includes(given[one])), ...further]) {
    const changed = { ...given, [name]: AWKWARD_TEXT };
    const arrived = await inputsWith(isText ? JSON.stringify(changed) : changed);
    expectThat(
      fieldsOf(arrived).some(({ value }) => value === AWKWARD_TEXT),
      () => `a long text of several lines in the argument "${name}" does not reach tool_input as it is`,
    );
  }
  if (!isText || texts.length === 0) return;
  const broken = await inputsWith(String(holder.value).slice(0, -1));
  expectThat(
    !broken.some((input) => sameJson(input, {})),
    () => `broken JSON in "${holder.name}" is read as no arguments, which no rule denies. Leave it as text.`,
  );
}

async function checkOtherTool(line: JsonObject, call: HookEvent, ask: Ask): Promise<void> {
  const places = hostFieldsOf(line).filter(({ words, value }) => value === call.tool_name && /tool|name/.test(words));
  if (places.length === 0) return;
  const other = withFields(line, places, () => "mcp__db__Drop_table");
  const calls = (await ask("recognises", { line: other })) ? (await eventsOf(other, ask)).filter(startsCall) : [];
  expectThat(
    calls.some(({ tool_name }) => tool_name === "mcp__db__Drop_table"),
    () => `a call of another tool gives no PreToolUse with that tool's name: ${shown(other)}`,
  );
}
