import fc from "fast-check";
import { sameJson } from "../../json/difference";
import { own, type JsonObject } from "../../json/record";
import { shown } from "../../json/schema";
import { alternativesOf } from "../../json/schema-alternatives";
import { claudeTool } from "../../conversation/claude-tools";
import type { ToolCall, Translation } from "../../mapping/tool-mapping";
import { CaseSkipped } from "../case";
import { expectSame, expectThat, expectValid } from "../expect";
import { anyValue } from "./any-provider";
import { law, lawOver, type Law } from "./law";
import { leavesOf } from "./mapping-probes";
import { declaredValidator, type ToolSide } from "./tool-side";
import { translate } from "./translate";

const NO_SCHEMAS = "the tool has no schemas";

/** Claude's arguments that a host may have no use for, with no change to what the call does. */
const DISPENSABLE = ["description", "allow_large", "dangerouslyDisableSandbox", "-n"];
/** The names that hosts give to arguments that change what a call does. */
const WEIGHTY =
  /^(cwd|work(ing)?_?dir(ectory)?|dir(ectory)?|(file_?)?path|command|content|env|sudo|force|recursive|append|overwrite|dry_?run)$/i;

/** Whether an argument is known to change what a call does, whatever the mapping declares. */
function matters(side: ToolSide, argument: string): boolean {
  if (side.direction === "toClaude") return WEIGHTY.test(argument);
  const builtIn = own(claudeTool(side.name)?.schema, "properties");
  return own(builtIn, argument) !== undefined && !DISPENSABLE.includes(argument);
}

/** The laws on one tool's arguments, in one direction. */
export function argumentLaws(side: ToolSide): Law[] {
  return [
    ...(side.schema === undefined ? [] : [usableSchemaLaw(side)]),
    unknownArgumentLaw(side),
    ...knownArgumentLaws(side),
    validityLaw(side),
    ...(side.direction === "toHost" ? [roundTripLaw(side)] : []),
  ];
}

function requireSupported({ fidelity }: Translation): void {
  if (fidelity === "unsupported") throw new CaseSkipped("every generated call is unsupported");
}

/** The other laws pass over a call that is not valid, so without this one they could all check nothing. */
function usableSchemaLaw(side: ToolSide): Law {
  const remedy = "Add an example with such a call to the mapping";
  return lawOver([{}], {
    ...side.about("schema", "MAP-12", "valid calls can be made from its schema, with each argument"),
    async check() {
      const allowed = Object.keys(side.parameters).filter(
        (name) => alternativesOf(side.parameters[name], side.schema).length > 0,
      );
      const validInputs = (numRuns: number) =>
        [...side.examples(), ...fc.sample(side.samples("plain"), { seed: 1, numRuns })]
          .map(({ call }) => call.input)
          .filter((input) => side.isValid(input));
      const missingFrom = (inputs: JsonObject[]) =>
        allowed.filter((name) => !inputs.some((input) => Object.hasOwn(input, name)));
      const few = validInputs(10);
      const inputs = few.length > 0 && missingFrom(few).length === 0 ? few : validInputs(300);
      expectThat(inputs.length > 0, () => `no valid call could be made from the schema of ${side.name}. ${remedy}`);
      const missing = missingFrom(inputs);
      expectThat(missing.length === 0, () => `no valid call with ${missing.join(", ")} could be made. ${remedy}`);
    },
  });
}

function unknownArgumentLaw(side: ToolSide): Law {
  return law({
    ...side.about("unknown-argument", "MAP-3", "an unknown argument passes through, and overwrites nothing"),
    listed: side.examples().map((sample) => ({ ...sample, name: "x_unknown", value: 1 as unknown })),
    derivesInputs: true,
    runs: 12 + side.examples().length,
    inputs: () =>
      fc
        .tuple(side.samples("plain"), fc.constantFrom("x_unknown", "constructor"), anyValue)
        .map(([sample, name, value]) => ({ ...sample, name, value })),
    async check({ call, context, name, value }, ask) {
      side.requireValid(call);
      const withInput = (input: JsonObject) => translate(ask, side.direction, { ...call, input }, context);
      const base = await withInput(call.input);
      requireSupported(base);
      const { calls, notes } = await withInput({ ...call.input, [name]: value });
      // To refuse a call on the way back is safe, where to drop an argument is not.
      const isRefused =
        side.direction === "toClaude" && calls.length === 0 && notes.some((note) => note.includes(name));
      expectThat(
        isRefused || calls.some(({ input }) => sameJson(own(input, name), value)),
        () => `with ${name}: ${shown(value)} added, it is not in ${shown(calls)}`,
      );

      const given = leavesOf(call.input).filter((leaf) => typeof leaf !== "boolean");
      for (const [key, translated] of Object.entries(base.calls[0]!.input)) {
        const isTranslated = leavesOf(translated).some((leaf) => given.includes(leaf));
        if (side.isKnown(key) || Object.hasOwn(call.input, key) || !isTranslated) continue;
        for (const input of [
          { ...call.input, [key]: "intruder" },
          { [key]: "intruder", ...call.input },
        ]) {
          const [first] = (await withInput(input)).calls;
          if (first?.name === base.calls[0]!.name)
            expectSame(
              translated,
              own(first.input, key),
              `an unknown argument "${key}" overwrote the translated one `,
              `/calls/0/input/${key}`,
            );
        }
      }
    },
  });
}

/** An argument may rightly have no effect beside certain others, so it fails only if no call shows an effect. */
function knownArgumentLaws(side: ToolSide): Law[] {
  const info = side.about("known", "MAP-4", "no argument is ignored in silence");
  if (side.schema === undefined) return [lawOver([{}], { ...info, skip: NO_SCHEMAS, check: async () => {} })];
  const isExcused = (name: string) => side.isCosmetic(name) || side.isIgnored(name);
  const isDisputed = (name: string) => isExcused(name) && matters(side, name);
  const parameters = Object.entries(side.parameters).filter(([name]) => !side.isCosmetic(name) || isDisputed(name));
  const contexts = side.direction === "toHost" ? [undefined, side.fullContext] : [undefined];

  return parameters.flatMap(([argument, parameter]) =>
    contexts.map((context) =>
      law({
        ...info,
        id: `${info.id}/${argument}${context ? "/with-host-tools" : ""}`,
        description: `${side.name}: ${argument} is translated, or a note names it`,
        ...(isDisputed(argument) && {
          description: `${side.name}: ${argument} changes what the call does, so it can't be cosmetic or ignored`,
          requirements: ["MAP-21"],
        }),
        someInput: true,
        inputs() {
          const examples = side.examples().map(({ call }) => own(call.input, argument));
          const exemplary = examples.filter((value) => value !== undefined).map((value) => fc.constant(value));
          const values = fc.array(
            fc.oneof(
              side.valuesOf(parameter, "plain"),
              side.valuesOf(parameter, "any"),
              ...(exemplary.length > 0 ? [fc.oneof(...exemplary)] : []),
            ),
            { minLength: 12, maxLength: 12 },
          );
          const distinct = values.map((all) =>
            all.filter((value, index) => all.findIndex((other) => sameJson(other, value)) === index).slice(0, 4),
          );
          return fc.record({
            call: fc.oneof(side.samples("plain"), side.samples("any")).map(({ call }) => call),
            values: distinct,
            context: fc.constant(context),
          });
        },
        async check({ call, values, context }, ask) {
          // The mapping says that it drops this argument, so that is not done in silence.
          if (side.isIgnored(argument) && !isDisputed(argument)) return;
          const { [argument]: given, ...others } = call.input;
          const inputs = values
            .map((value) => ({ ...others, [argument]: value }))
            .filter((input) => side.isValid(input));
          if (inputs.length < 2) throw new CaseSkipped("the schema allows only one value");
          const supported: ToolCall[][] = [];
          let refused = 0;
          for (const input of [...inputs, others].filter((one) => side.isValid(one))) {
            const { fidelity, calls, notes } = await translate(ask, side.direction, { ...call, input }, context);
            if (fidelity !== "exact" && notes.some((note) => note.includes(argument))) return;
            if (fidelity === "unsupported") refused++;
            else supported.push(calls);
            if (!sameJson(supported[0], supported.at(-1))) return;
          }
          if (supported.length === 0) throw new CaseSkipped("every generated call is unsupported");
          // A note on bare text, such as a patch, need not name the only argument that the call has.
          if (refused > 0 && Object.keys(others).length === 0) return;
          const effect =
            refused > 0 ? "makes the call unsupported" : `gives ${shown(supported[0])} for each of ${shown(values)}`;
          expectThat(false, () => `${argument} ${effect}, and no note names it`);
        },
      }),
    ),
  );
}

function validityLaw(side: ToolSide): Law {
  return law({
    ...side.about("valid", "MAP-5", "a valid call becomes valid calls"),
    skip: side.schema === undefined || side.targetSchema(side.target) === undefined ? NO_SCHEMAS : undefined,
    ...side.trials("any", 30 + 6 * Object.keys(side.parameters).length),
    async check({ call, context }, ask) {
      side.requireValid(call);
      for (const { name, input } of (await translate(ask, side.direction, call, context)).calls) {
        const schema = side.targetSchema(name);
        if (schema !== undefined)
          expectValid(declaredValidator(schema, name), input, `${name} ${shown(input)} is not valid `);
      }
    },
  });
}

function roundTripLaw(side: ToolSide): Law {
  return law({
    ...side.about("round-trip", "MAP-10", "an exact translation survives the way back and out again"),
    skip: side.schema === undefined ? NO_SCHEMAS : undefined,
    listed: side.examples().map(({ call }) => ({ call })),
    runs: 15 + 5 * Object.keys(side.parameters).length + side.examples().length,
    inputs() {
      // A call with many options is seldom exact, so each has the required arguments and at most two others.
      const { required } = side;
      const optional = Object.keys(side.parameters).filter((name) => !required.includes(name));
      const everything = { type: "object", properties: side.parameters, required: [...required, ...optional] };
      const full = side.valuesOf(everything, "plain") as fc.Arbitrary<JsonObject>;
      const kept = fc.subarray(optional, { maxLength: Math.min(2, optional.length) });
      return fc.tuple(full, kept).map(([input, chosen]) => {
        const entries = Object.entries(input).filter(([name]) => required.includes(name) || chosen.includes(name));
        return { call: { name: side.name, input: Object.fromEntries(entries) } };
      });
    },
    async check({ call }, ask) {
      side.requireValid(call);
      const stops = [call];
      for (const direction of ["toHost", "toClaude", "toHost"] as const) {
        const { fidelity, calls } = await translate(ask, direction, stops.at(-1)!);
        if (fidelity !== "exact" || calls.length !== 1) throw new CaseSkipped("no generated call is exact both ways");
        stops.push(calls[0]!);
      }
      const [, first, back, second] = stops as [ToolCall, ToolCall, ToolCall, ToolCall];
      const words = leavesOf(call.input).filter((leaf) => typeof leaf === "string");
      for (const [key, value] of Object.entries(first.input)) {
        const again = leavesOf(own(second.input, key));
        // A rule may wrap a word in more text each time, or compute in floating point.
        const kept = leavesOf(value).every((leaf, index) => {
          const other = again[index];
          if (typeof leaf === "string")
            return words.every((word) => !leaf.includes(word) || String(other).includes(word));
          return typeof leaf === "number" ? Math.abs(leaf - Number(other)) <= Math.abs(leaf) * 1e-9 : leaf === other;
        });
        if (!kept)
          expectSame(
            value,
            own(second.input, key),
            `${shown(first)} came back as ${shown(back)}, and went out changed `,
            `/calls/0/input/${key}`,
          );
      }
    },
  });
}
