// Finds and ranks the site's records. It runs in the browser.
import lunr from "lunr";
import { SYNONYMS } from "./synonyms.mjs";

/** A requirement's id, or a run of letters and digits. */
const WORD = /[a-z]+-\d+|[a-z\d]+/gi;
/** A word that can only be a name: `MAP-4`, `S1` or `runConformance`. */
const DISTINCT_NAME = /\d|[a-z][A-Z]/;
const CASE_ID = /\w+\/[\w/-]+/;

/** How much a match counts, beside one of the very word. */
const WEIGHTS = { synonym: 0.7, start: 0.3, misspelt: 0.5 };
/** Hundreds of types and fields have everyday names, and would crowd out the pages that explain those words. */
const WEIGHT_OF_KIND = { page: 1.3, section: 1, export: 0.6, member: 0.25 };
/** Who asks in words wants the manual before the spec's requirements, and the main module before its subset. */
const WEIGHT_OF_PLACE = { Start: 1.2, Guides: 1.2, Spec: 0.6, "API › toolpact/core": 0.5 };

function wordsOf(text) {
  return text.toLowerCase().match(WORD) ?? [];
}

/** The site has a few thousand words, each used many times. */
const stems = new Map();

function stemOf(word) {
  if (!stems.has(word)) stems.set(word, lunr.stemmer(new lunr.Token(word)).toString());
  return stems.get(word);
}

const isFiller = (word) => lunr.stopWordFilter(word) === undefined;

/**
 * Gives a function from a query to its `records`, the best first, and the `words` to mark in them. A record need not
 * have every word, so that adding one never loses a result.
 */
export function searcherOf(records) {
  const index = indexOf(records);
  const titles = new Set(records.map(({ title }) => title.toUpperCase()));
  // "map 4" and "MAP4" are MAP-4.
  const asId = (text, prefix, number) => (titles.has(`${prefix}-${number}`) ? `${prefix}-${number}` : text);
  return (query) => {
    const all = [...new Set(wordsOf(query.toUpperCase().replace(/\b([A-Z]+) ?(\d+)\b/g, asId)))];
    const caseId = CASE_ID.exec(query)?.[0];
    const words = all.every(isFiller) ? all : all.filter((word) => !isFiller(word));
    const scoresByWord = words.map((word) => scoresOf(word, index));
    const ids = new Set(scoresByWord.flatMap((scores) => [...scores.keys()]));
    const hits = [...ids].map((id) => {
      const record = records[id];
      const scores = scoresByWord.flatMap((ofWord) => ofWord.get(id) ?? []);
      return { record, naming: namingOf(record, all, caseId), score: rankOf(record, scores) };
    });
    hits.sort((a, b) => b.naming - a.naming || b.score - a.score);
    return { records: hits.map(({ record }) => record), words: words.flatMap(spellingsOf) };
  };
}

/** What a word may start with in a text. */
function spellingsOf(word) {
  return [word, ...synonymsOf(word)].flatMap((one) => [one, stemOf(one)]);
}

function synonymsOf(word) {
  const stem = stemOf(word);
  return Object.entries(SYNONYMS).flatMap(([ours, theirs]) => (theirs.map(stemOf).includes(stem) ? [ours] : []));
}

/** Each record's best score for one word, by its id. */
function scoresOf(word, index) {
  const scores = new Map();
  function add(term, weight, options) {
    for (const { ref, score } of index.query((query) => query.term(term, options)))
      scores.set(ref, Math.max(scores.get(ref) ?? 0, score * weight));
  }
  add(stemOf(word), 1);
  for (const synonym of synonymsOf(word)) add(stemOf(synonym), WEIGHTS.synonym);
  // The word may be half typed.
  add(word, WEIGHTS.start, { wildcard: lunr.Query.wildcard.TRAILING });
  // Short words and ids are one letter away from too many others.
  if (scores.size === 0 && /^[a-z]{5,}$/.test(word)) add(stemOf(word), WEIGHTS.misspelt, { editDistance: 1 });
  return scores;
}

/** Each further word that a record has counts for more than a high score on one. */
function rankOf({ kind, place }, scores) {
  const sum = scores.reduce((total, score) => total + score);
  const [, ofPlace = 1] = Object.entries(WEIGHT_OF_PLACE).find(([start]) => place.startsWith(start)) ?? [];
  return sum * scores.length * WEIGHT_OF_KIND[kind] * ofPlace;
}

/** 2 if the query is the record's title, 1 if a part of it names the record or one of its cases, and else 0. */
function namingOf({ title, kind, place, text }, words, caseId) {
  if (kind === "member") return 0;
  if (caseId && place.startsWith("Spec") && text.includes(`${caseId}:`)) return 1;
  const name = wordsOf(title).join(" ");
  if (name === words.join(" ")) return 2;
  return words.includes(name) && DISTINCT_NAME.test(title) ? 1 : 0;
}

function indexOf(records) {
  const builder = new lunr.Builder();
  builder.field("title", { boost: 3 });
  builder.field("place", { boost: 1.5 });
  builder.field("text");
  const stemsOf = (text) => wordsOf(text).map(stemOf);
  for (const [id, { title, place, text }] of records.entries()) {
    // "history" should find `repairHistory`.
    const titleStems = new Set([...stemsOf(title), ...stemsOf(title.replace(/(?<=[a-z])(?=[A-Z])/g, " "))]);
    builder.add({ id, title: [...titleStems], place: stemsOf(place), text: stemsOf(text) });
  }
  return builder.build();
}
