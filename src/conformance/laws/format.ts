import fc from "fast-check";
import { shown } from "../../json/schema";
import { CaseSkipped } from "../case";
import { expectSame, expectThat, expectValid, validatorOf } from "../expect";
import type { Declared } from "../harness/protocol";
import { purityLaw } from "./any-provider";
import { FOREIGN } from "./foreign-calls";
import { argumentLaws } from "./format-arguments";
import { creatingLaws } from "./format-creating";
import { editLaws } from "./format-edits";
import { failureLaws } from "./format-failures";
import { healthyLaws } from "./format-healthy";
import { lossLaws } from "./format-losses";
import { memberLaws } from "./format-members";
import { findExchange, readBack, readEntry } from "./format-reading";
import { repairLaw } from "./format-repair";
import { signLaws } from "./format-signs";
import { writingLaws } from "./format-writing";
import { law, lawOver, type Law } from "./law";
import { oddObjects, samplesOf } from "./samples";

/** The laws of a HistoryFormat. */
export function formatLaws(provider: Declared): Law[] {
  const entries = samplesOf(provider, "read", "entry");
  const eachEntry = entries.map((entry) => ({ entry }));
  const inputs = () =>
    fc.oneof(fc.record({ entry: oddObjects(entries) }), fc.constantFrom({ entry: {} }, ...eachEntry));
  return [
    purityLaw("format", () => fc.record({ op: fc.constantFrom("recognises", "read"), input: inputs() })),
    lawOver(FOREIGN.entries, {
      id: "law/format/foreign",
      description: "it recognises another format's call only if it can read it",
      requirements: ["FORMAT-1"],
      async check({ owner, entry }, ask) {
        if (!(await ask("recognises", { entry }))) return;
        const { call } = await findExchange([entry], ask);
        expectThat(call?.part.id === FOREIGN.id, () => `it recognises an entry of ${owner}, but misses the call in it`);
      },
    }),
    lawOver([{ entries }], {
      id: "law/format/samples",
      description: "its examples show a call and a result, and it recognises them",
      requirements: ["FORMAT-2"],
      async check(input, ask) {
        const { call, result } = await findExchange(input.entries, ask);
        const advice = 'Add one to its examples: { description, op: "read", input: { entry }, schema }.';
        expectThat(call, () => `no example is read as a call. ${advice}`);
        expectThat(result, () => `no example is read as a result. ${advice}`);
        for (const { entry } of [call.holder, result.holder])
          expectThat(await ask("recognises", { entry }), () => `it does not recognise its own example ${shown(entry)}`);
      },
    }),
    law({
      id: "law/format/readings",
      description: "any object gets a well-formed reading or none, and each part's path leads somewhere",
      requirements: ["FORMAT-3"],
      runs: 300 + entries.length,
      listed: eachEntry,
      inputs: () => fc.record({ entry: oddObjects(entries) }),
      async check({ entry }, ask) {
        expectValid(validatorOf({ type: "boolean" }), await ask("recognises", { entry }), "recognises ");
        await readEntry(entry, ask);
      },
    }),
    ...writingLaws(entries, provider.traits),
    lawOver(eachEntry, {
      id: "law/format/relink",
      description: "an entry with a link can be given another parent, and says the same",
      requirements: ["FORMAT-6"],
      async check({ entry }, ask) {
        const before = await readEntry(entry, ask);
        if (!before?.link) throw new CaseSkipped("no example has a link");
        expectThat(provider.relink, () => "its entries have links, but it has no relink");
        for (const target of ["another-parent", null]) {
          const after = await readBack(await ask("relink", { entry, target }), ask);
          expectSame([before.link.id, target], [after.link?.id, after.link?.parent], "its id and parent after relink ");
          expectSame(before.parts, after.parts, "after relink ", "/parts");
        }
      },
    }),
    repairLaw(entries, provider),
    ...creatingLaws(provider),
    ...editLaws(entries, provider),
    ...failureLaws(entries, provider.traits),
    ...argumentLaws(entries),
    ...healthyLaws(entries, provider),
    ...memberLaws(entries, provider),
    ...lossLaws(entries, provider),
    ...signLaws(entries, provider.traits),
  ];
}
