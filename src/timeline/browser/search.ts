import { durationText } from "../duration-text";
import type { PageRow } from "../page/page-model";
import { element } from "./dom";

/** A search for one letter would otherwise make thousands of elements in one output. */
const MOST_MARKS = 200;
/** An id is random letters, in which a short word would be found by chance. */
const SHORTEST_PART_OF_ID = 8;

/** What a reader is looking for. Case does not count, and a space stands for any white space. */
export class Search {
  private readonly pattern: RegExp | undefined;

  constructor(words: string) {
    const literal = words.trim().replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    this.pattern = literal === "" ? undefined : new RegExp(literal.replace(/\s+/g, "\\s+"), "gi");
  }

  /** Whether a row shows the words anywhere, open or closed. An empty search finds each row. */
  finds(row: PageRow): boolean {
    return !this.pattern || this.findsIn(closedTexts(row)) || this.findsInside(row);
  }

  /** Whether the words are in what a row shows only when it is open. */
  findsInside({ blocks, call }: PageRow): boolean {
    return this.findsId(call?.id ?? "") || blocks.some(({ label, text }) => this.findsIn([label, text]));
  }

  /** The start and the end of each hit in a text. */
  hitsIn(text: string): [start: number, end: number][] {
    const hits: [number, number][] = [];
    for (const { index, 0: hit } of this.pattern ? text.matchAll(this.pattern) : []) {
      hits.push([index, index + hit.length]);
      if (hits.length === MOST_MARKS) break;
    }
    return hits;
  }

  /** A text with each hit marked. For a stretch of it, the text's hits are given, so that one can span two stretches. */
  marked(text: string, hits = this.hitsIn(text), from = 0, to = text.length): (Node | string)[] {
    const nodes: (Node | string)[] = [];
    let done = from;
    for (const hit of hits) {
      const start = Math.max(hit[0], from);
      const end = Math.min(hit[1], to);
      if (start >= end) continue;
      nodes.push(text.slice(done, start), element("mark", "", text.slice(start, end)));
      done = end;
    }
    if (done < to) nodes.push(text.slice(done, to));
    return nodes;
  }

  private findsId(id: string): boolean {
    return this.hitsIn(id).some(([start, end]) => end - start >= Math.min(id.length, SHORTEST_PART_OF_ID));
  }

  private findsIn(texts: readonly string[]): boolean {
    const { pattern } = this;
    return pattern !== undefined && texts.some((text) => text.search(pattern) >= 0);
  }
}

function closedTexts({ label, headline, call, marks = [], findings = [], hookFaults = [] }: PageRow): string[] {
  const texts = [
    label,
    headline,
    ...marks,
    ...hookFaults.flatMap(({ name, command = "", error }) => [name, command, error]),
    ...findings.flatMap(({ severity, text, command = "" }) => [severity, text, command]),
  ];
  return call ? [...texts, call.status, durationText(call.durationMs)] : texts;
}
