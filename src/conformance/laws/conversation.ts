import fc from "fast-check";
import type { Entry } from "../../conversation/entry";
import { own } from "../../json/record";
import { shown } from "../../json/schema";
import { expectArray, expectSame, expectThat } from "../expect";
import { purityLaw } from "./any-provider";
import { messyEntries } from "./entries";
import { law, type Law } from "./law";

const block = fc.constantFrom(
  { type: "text", text: "x" },
  { type: "tool_use", id: "a", name: "Bash", input: {} },
  { type: "image" },
);

const messages = fc
  .array(fc.tuple(fc.constantFrom("user", "assistant"), fc.array(block, { minLength: 1, maxLength: 4 })), {
    maxLength: 5,
  })
  // The uuids differ only at their end, where a careless derivation would overwrite them.
  .map((all) =>
    all.map(([type, content], index): Entry => ({
      type,
      uuid: `00000000-0000-4000-8000-00000000000${index}`,
      message: { content },
    })),
  );

/** The laws of the functions on conversations. */
export function conversationLaws(): Law[] {
  const ops = fc.constantFrom("splitMessageBlocks", "buildToolContext", "removeOrphanToolUses");
  return [
    purityLaw("conversation", () =>
      fc.record({ op: ops, input: fc.record({ entries: fc.oneof(messages, messyEntries) }) }),
    ),
    law({
      id: "law/conversation/split",
      description: "splitting keeps every block in order, gives unique uuids, and is idempotent",
      requirements: ["CONV-2", "CONV-1"],
      inputs: () => fc.record({ entries: messages }),
      async check({ entries }, ask) {
        const split = expectArray(await ask("splitMessageBlocks", { entries }));
        const contentOf = (entry: unknown) => own(own(entry, "message"), "content") as unknown[];
        expectSame(
          entries.flatMap(contentOf).map((one) => [one]),
          split.map(contentOf),
          "the contents differ ",
        );
        const uuids = split.map((entry) => own(entry, "uuid"));
        expectThat(new Set(uuids).size === uuids.length, () => `the uuids repeat: ${shown(uuids)}`);
        expectSame(split, await ask("splitMessageBlocks", { entries: split }), "splitting again changed it ");
      },
    }),
  ];
}
