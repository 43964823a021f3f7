import type { FormatTraits } from "../../history/history-format";
import { shown } from "../../json/schema";
import { RULES } from "../../repair/rule-list";
import { suggest } from "../../text/suggest";
import { expectThat } from "../expect";

const TRAITS = Object.keys({
  results: true,
  keepsTextFromResults: true,
  levels: true,
  isTranscript: true,
  writesInBatches: true,
  mergesAnswers: true,
  healsNearbyResults: true,
  gathersForks: true,
  cleansText: true,
  rejectsBlankText: true,
  strictIds: true,
  longestSafeId: true,
  idPattern: true,
  longestItemId: true,
  longestName: true,
  strictNames: true,
} satisfies Record<keyof FormatTraits, true>);

/** These can have a level apart from their rule's. */
const KINDS_OF_FAULT = ["late-result", "empty-call-list", "orphan-by-name"];

/** Fails the case for a trait, a rule or a level that does not exist. */
export function checkTraits(traits: FormatTraits): void {
  const expectKnown = (what: string, words: string[], known: string[]) => {
    const unknown = words.find((word) => !known.includes(word));
    expectThat(
      unknown === undefined,
      () => `the ${what} ${shown(unknown)} is ignored. ${suggest(String(unknown), known)}`,
    );
  };
  const { results = "separate", levels = {} } = traits;
  expectKnown("trait", Object.keys(traits), TRAITS);
  expectKnown("place of results", [results], ["separate", "grouped", "inline"]);
  expectKnown("rule", Object.keys(levels), [...RULES.map(({ id }) => id), ...KINDS_OF_FAULT]);
  expectKnown("level", Object.values(levels), ["error", "warning", "doubt", "off"]);
}

/** A warning for each trait that stands on the format itself. */
export function misplacedTraits(format: object): string[] {
  return TRAITS.filter((trait) => trait in format).map((trait) => `"${trait}" is ignored outside "traits"`);
}
