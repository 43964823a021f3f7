import type { CallPart } from "../../history/entry-reading";
import { sameJson } from "../../json/difference";
import { own, type JsonObject } from "../../json/record";
import { shown } from "../../json/schema";
import type { Ask } from "../case";
import { expectThat } from "../expect";
import { partsIn, readEntry, type Found } from "./format-reading";
import { lawOver, type Law } from "./law";
import { follow, pathsIn, withValue, type Path } from "./samples";

const WORD = "unheard-of";
const WHOLE = { command: WORD };
const BROKEN = [`{"command":"${WORD}`, `["${WORD}"]`];

/** The laws that arguments which are no object reach the repair as they are stored, so that it can keep them. */
export function argumentLaws(entries: JsonObject[]): Law[] {
  const keepsBroken = (whole: unknown) => async (input: { entries: JsonObject[] }, ask: Ask) => {
    for (const call of await partsIn(input.entries, "call", ask)) {
      const place = await placeOfArguments(call, whole, ask);
      if (!place) continue;
      for (const broken of BROKEN) {
        const read = await callWith(call, place, broken, ask);
        expectThat(
          !read || JSON.stringify(read.input ?? null).includes(WORD),
          () =>
            `the broken arguments ${shown(broken)} are read as ${shown(read!.input)}. Give them as they are stored.`,
        );
      }
    }
  };
  return [
    lawOver([{ entries }], {
      id: "law/format/broken-arguments",
      description: "arguments whose JSON is cut off are not read as none",
      requirements: ["FORMAT-11"],
      check: keepsBroken(JSON.stringify(WHOLE)),
    }),
    // Only the author knows whether a host that stores objects ever stores anything else.
    lawOver([{ entries }], {
      id: "law/format/text-for-arguments",
      description: "text in the place of an object of arguments is not read as none",
      requirements: ["FORMAT-15"],
      check: keepsBroken(WHOLE),
    }),
  ];
}

/** The place at which this spelling of some arguments makes them the call's, if it is how the example spells its own. */
async function placeOfArguments(call: Found<CallPart>, spelling: unknown, ask: Ask): Promise<Path | undefined> {
  const { entry } = call.holder;
  for (const place of pathsIn(entry)) {
    const stored = follow(entry, place);
    const isCandidate =
      typeof spelling === "string"
        ? typeof stored === "string" && stored.startsWith("{")
        : sameJson(stored, call.part.input);
    if (isCandidate && sameJson(own(await callWith(call, place, spelling, ask), "input"), WHOLE)) return place;
  }
  return undefined;
}

async function callWith({ holder, part }: Found<CallPart>, place: Path, value: unknown, ask: Ask) {
  const reading = await readEntry(withValue(holder.entry, place, value), ask);
  return reading?.parts.find((one): one is CallPart => one.type === "call" && one.id === part.id);
}
