// Finds and ranks the site's records. It runs in the browser.
import lunr from "lunr";

/** A requirement's id, or a run of letters and digits. */
const WORD = /[a-z]+-\d+|[a-z\d]+/gi;

/** The words of a query or a text, in lower case. */
export function wordsOf(text) {
  return text.toLowerCase().match(WORD) ?? [];
}

/** Gives a function from a query to the records that have all its words, the best first. */
export function searcherOf(records) {
  const index = indexOf(records);
  return (query) => {
    const words = wordsOf(query);
    if (words.length === 0) return [];
    const hits = index.query((clauses) => {
      for (const word of words) {
        // The start of a word is enough, as it may be half typed, but the whole word counts for more.
        clauses.term(word, { presence: lunr.Query.presence.REQUIRED, wildcard: lunr.Query.wildcard.TRAILING });
        clauses.term(word, { boost: 10 });
      }
    });
    const found = hits.map(({ ref }) => records[ref]);
    const isNamed = ({ title, isMember }) => !isMember && wordsOf(title).join(" ") === words.join(" ");
    return [...found.filter(isNamed), ...found.filter((record) => !isNamed(record))];
  };
}

function indexOf(records) {
  const builder = new lunr.Builder();
  builder.field("title", { boost: 5 });
  builder.field("place");
  builder.field("text");
  for (const [id, { title, place, text, isMember }] of records.entries()) {
    // "history" should find `repairHistory`.
    const titleWords = new Set([...wordsOf(title), ...wordsOf(title.replace(/(?<=[a-z])(?=[A-Z])/g, " "))]);
    // Hundreds of fields have everyday names, and would crowd out the pages that explain those words.
    const boost = isMember ? 0.2 : 1;
    builder.add({ id, title: [...titleWords], place: wordsOf(place), text: wordsOf(text) }, { boost });
  }
  return builder.build();
}
