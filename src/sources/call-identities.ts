import type { StoredHistory } from "../history/stored-history";
import { counted } from "../text/printable";

/** A long run of letters and digits, or a uuid, as the ids have that a provider draws at random. */
const RANDOM = /[a-z\d]{16}|[\da-f]{8}-[\da-f]{4}-/i;
/** The end of an id such as `functions.getCurrentWeather:0`, and the zeros that pad a counter. */
const COUNTER = /[:_-]\d{1,4}$|00000/;

/**
 * Gives each call of one history or log a key that its copies in others have too: a resumed or forked session repeats
 * the calls before it, and so does each request of a conversation. Many servers count their ids from `call_0` in each
 * session, so such an id stands for one call only at one time or, with no time, in one file.
 */
export class CallIdentities {
  private readonly counts = new Map<string, number>();

  constructor(private readonly place: string) {}

  /** Those of a history. A subagent's history inside another counts its ids on its own. */
  static of({ source, subagent }: StoredHistory): CallIdentities {
    return new CallIdentities(subagent ? `${source} ${subagent.path.join()}` : source);
  }

  /**
   * It must get each call once, in order. Two calls of one history never have the same key.
   *
   * @param input - The summary of the call's input.
   * @param start - When it was made, in milliseconds since 1970, or NaN.
   */
  next(id: string, tool: string, input: string, start: number): string {
    // A fork may write its copies with new times.
    const scope = RANDOM.test(id) && !COUNTER.test(id) ? "" : start || this.place;
    const key = JSON.stringify([id, tool, input, scope]);
    const earlier = this.counts.get(key) ?? 0;
    this.counts.set(key, earlier + 1);
    return earlier === 0 ? key : key + earlier;
  }
}

/** Says how many copies some totals leave out. */
export function repeatsText(count: number): string {
  return `Not counted again: ${counted(count, "repeat")} of a call that another session or request has too.`;
}
