import fc from "fast-check";
import { builtInPlugin } from "../../container/built-ins";
import { composeToolpact } from "../../container/create-toolpact";
import type { Entry } from "../../conversation/entry";
import { sameJson } from "../../json/difference";
import { obtain } from "../../json/record";
import { shown } from "../../json/schema";
import type { Reorderer } from "../../ordering/reorderer";
import type { Ask } from "../case";
import { expectArray, expectSame, expectThat } from "../expect";
import type { Declared } from "../harness/protocol";
import { callOf, hookOf, messyEntries, numbered, resultOf, TEXT } from "./entries";
import { law, lawOver, type Law } from "./law";

const progressOf = (parentToolUseID: string): Entry => ({
  type: "progress",
  parentToolUseID,
  toolUseID: "p",
  data: { type: "bash_progress" },
});

/** A call's entries. Each slot has one kind of hook, since the spec doesn't order the kinds within a slot. */
function entriesOf(id: string, before: string, after: string): Entry[] {
  const twice = [hookOf(id, before), progressOf(id), hookOf(id, after)];
  return [callOf(id), resultOf(id), ...twice, ...twice];
}

/** Any part of two calls' entries, among others, in any order. Where the call is missing, the rest are orphans. */
const wholeGroups = fc
  .shuffledSubarray(
    [
      ...entriesOf("a", "PreToolUse", "PostToolUseFailure"),
      ...entriesOf("b", "PermissionRequest", "PostToolUse"),
      TEXT,
      TEXT,
    ],
    { minLength: 2 },
  )
  .map(numbered);

const id = fc.constantFrom("a", "b");
const repeats = fc
  .array(
    fc.oneof(
      ...[callOf, resultOf, progressOf].map((entryOf) => id.map(entryOf)),
      fc.tuple(id, fc.constantFrom("PreToolUse", "PostToolUse", "PermissionRequest")).map((parts) => hookOf(...parts)),
    ),
    { maxLength: 12, size: "max" },
  )
  .map(numbered);

const [call, result, progress] = [callOf("a"), resultOf("a"), progressOf("a")];
const [pre, post] = [hookOf("a", "PreToolUse"), hookOf("a", "PostToolUse")];

/** One id that is used again, in each way for which the manual has a rule. */
const REUSED = [
  [call, TEXT, call, result],
  [call, call, call, result, result],
  [call, call, pre, progress, result, post, pre, progress, result, post],
  [call, result, pre, TEXT, call, result],
  [call, call, result, result, pre],
  [post, call, result, call, result],
].map((entries) => ({ entries: numbered(entries) }));

const builtIns = new Map<string, Reorderer>();

/** Each of the two profiles prescribes one order for these entries, which is that of the pack of its name. */
function orderedAs(profile: string) {
  return async ({ entries }: { entries: Entry[] }, ask: Ask) => {
    const model = obtain(builtIns, profile, () => composeToolpact({ plugins: [builtInPlugin(profile)] }).reorderer);
    const uuidsOf = (list: unknown) => expectArray<Entry>(list).map((entry) => entry?.uuid);
    expectSame(uuidsOf(model.reorder(entries)), uuidsOf(await ask("reorder", { entries })), "by uuid, ");
  };
}

/** The laws of the profiles `lossless` and `cli-display`, and of a Reorderer that claims neither. */
export function profileLaws({ profiles = [], examples = [] }: Declared): Law[] {
  const laws = [
    law({
      id: "law/reorderer/whole-groups",
      description: "every hook and progress entry takes its slot, and an orphan stays where it is",
      requirements: ["ORDER-6"],
      since: "1.2",
      inputs: () => fc.record({ entries: wholeGroups }),
      check: orderedAs("lossless"),
    }),
    lawOver(REUSED, {
      id: "law/reorderer/reused-id",
      description: "the results, hooks and progress of a reused id go to the right call",
      requirements: ["ORDER-11"],
      check: orderedAs("lossless"),
    }),
    law({
      id: "law/reorderer/display",
      description: "orphans and repeated ids show as in Claude Code, in any order of arrival",
      requirements: ["ORDER-7"],
      since: "1.2",
      inputs: () => fc.record({ entries: repeats }),
      check: orderedAs("cli-display"),
    }),
  ];
  if (profiles.includes("lossless") || profiles.includes("cli-display")) return laws;
  const hidesNothing = law({
    id: "law/reorderer/hides-nothing",
    description: "it hides no entry, unless an example shows that it means to",
    requirements: ["ORDER-10"],
    inputs: () => fc.record({ entries: messyEntries }),
    async check({ entries }, ask) {
      const kept = expectArray(await ask("reorder", { entries }));
      if (kept.length >= entries.length) return;
      for (const { op, input } of examples)
        if (expectArray(await ask(op, input)).length < expectArray(input.entries).length) return;
      const lost = entries.find((entry) => !kept.some((other) => sameJson(entry, other)));
      expectThat(false, () => `it hides ${shown(lost)}. If that is meant, give an example that hides an entry.`);
    },
  });
  return [...laws, hidesNothing];
}
