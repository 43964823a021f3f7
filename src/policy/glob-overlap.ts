import { memoized, obtain } from "../json/record";
import { compileWildcard } from "../text/wildcard";
import { ANY_FILE, type Glob } from "./action";

/** Stands for text that both sides leave open. */
const FILLER = "_";
/** A longer name or path is no real one, and the work grows with the product of the lengths. */
const MAX_LENGTH = 256;
/** Most segments are such names, which need no search. */
const PLAIN_NAME = /^[\w.-]{1,256}$/;
const HAS_EXTENSION = /[^.]\.\w{2,}$/;

/** A glob is held against each pattern of each rule. */
const segmentsOf = memoized(({ pattern }: Glob) => pattern.split("/").filter(Boolean).slice(0, MAX_LENGTH));

/**
 * A path that both a glob and a rule's pattern match, if there is one within the glob's reach. It is only a candidate:
 * the caller tests it against the rule, which also knows its exceptions.
 */
export function sharedPath(glob: Glob, ruleSegments: readonly string[]): string | undefined {
  const { matchesDots, reach } = glob;
  const segments = segmentsOf(glob);
  if (startApart(segments, ruleSegments)) return undefined;
  const seen = new Map<number, string[] | undefined>();
  const after = (name: string | undefined, at: number, ruleAt: number) => {
    const rest = name === undefined ? undefined : from(at, ruleAt);
    return rest && [name!, ...rest];
  };
  const from = (at: number, ruleAt: number): string[] | undefined =>
    obtain(seen, ruleAt * (MAX_LENGTH + 1) + at, () => step(at, ruleAt));

  function step(at: number, ruleAt: number): string[] | undefined {
    const segment = segments[at];
    const ruleSegment = ruleSegments[ruleAt];
    if (segment === undefined) {
      // The glob may name a folder, which `secrets/**` covers by what is inside it.
      if (ruleAt === ruleSegments.length - 1 && ruleSegment === "**") return [ANY_FILE];
      return ruleSegment === undefined ? [] : undefined;
    }
    if (ruleSegment === undefined) {
      // A rule covers all that is below its path, but nothing is below a name such as `package-lock.json`.
      if (reach !== "aimed" && segment !== "**" && HAS_EXTENSION.test(ruleSegments.at(-1) ?? "")) return undefined;
      return after(sharedName(segment, "*", true), at + 1, ruleAt);
    }
    if (ruleSegment === "**") return from(at, ruleAt + 1) ?? after(sharedName(segment, "*", true), at + 1, ruleAt);
    if (segment === "**") {
      const deeper = reach === "aimed" ? undefined : sharedName("*", ruleSegment, matchesDots);
      return from(at + 1, ruleAt) ?? after(deeper, at, ruleAt + 1);
    }
    if (reach === "aimed" && !isAimedAt(segment, ruleSegment)) return undefined;
    return after(sharedName(segment, ruleSegment, matchesDots), at + 1, ruleAt + 1);
  }

  const path = from(0, 0);
  return path && `/${path.join("/")}`;
}

/** Whether two patterns start with different folders, before either has a wildcard. */
function startApart(one: readonly string[], other: readonly string[]): boolean {
  for (let at = 0; PLAIN_NAME.test(one[at] ?? "") && PLAIN_NAME.test(other[at] ?? ""); at++)
    if (one[at]!.toLowerCase() !== other[at]!.toLowerCase()) return true;
  return false;
}

/** `.env*` and `*.pem` are after a certain name. `*.json` is not after `secrets.json`, though it matches it. */
function isAimedAt(segment: string, ruleSegment: string): boolean {
  if (ruleSegment === "*" || !/[*?[]/.test(segment)) return true;
  if (/^(\.|[^*?[]{2})/.test(segment) && /^[^*?[]/.test(ruleSegment)) return true;
  const literal = segment.replaceAll("*", "").toLowerCase();
  return literal !== "" && compileWildcard(ruleSegment.toLowerCase())(literal);
}

/** A name that two patterns for one segment both match. A class of characters is taken for any one character. */
function sharedName(segment: string, ruleSegment: string, matchesDots: boolean): string | undefined {
  if (segment === ruleSegment && !segment.includes("*")) return segment;
  if (PLAIN_NAME.test(segment)) {
    if (ruleSegment === "*") return segment;
    if (PLAIN_NAME.test(ruleSegment))
      return segment.toLowerCase() === ruleSegment.toLowerCase() ? ruleSegment : undefined;
  }
  if (differAtAnEnd(segment, ruleSegment)) return undefined;
  const [one, other] = [tokensOf(segment), tokensOf(ruleSegment)];
  const isWild = (token: string | undefined) => token === "*" || token === "?";
  if (!matchesDots && isWild(one[0]) && other[0] === ".") return undefined;
  const seen = new Map<number, string | undefined>();
  const from = (at: number, otherAt: number): string | undefined =>
    obtain(seen, at * (MAX_LENGTH + 1) + otherAt, () => step(at, otherAt));
  const after = (char: string, at: number, otherAt: number) => {
    const rest = from(at, otherAt);
    return rest === undefined ? undefined : (isWild(char) ? FILLER : char) + rest;
  };

  function step(at: number, otherAt: number): string | undefined {
    const token = one[at];
    const otherToken = other[otherAt];
    if (token === "*" && otherToken === "*") return after("*", at + 1, otherAt) ?? after("*", at, otherAt + 1);
    if (token === "*") return from(at + 1, otherAt) ?? (otherToken && after(otherToken, at, otherAt + 1));
    if (otherToken === "*") return from(at, otherAt + 1) ?? (token && after(token, at + 1, otherAt));
    if (token === undefined || otherToken === undefined) return token === otherToken ? "" : undefined;
    const isAlike = token === "?" || otherToken === "?" || token.toLowerCase() === otherToken.toLowerCase();
    return isAlike ? after(otherToken === "?" ? token : otherToken, at + 1, otherAt + 1) : undefined;
  }
  return from(0, 0);
}

/** Whether two patterns start, or end, with different plain characters. Most do, and then need no search. */
function differAtAnEnd(one: string, other: string): boolean {
  if (one.length > MAX_LENGTH || other.length > MAX_LENGTH) return false;
  const differ = (a = "", b = "") => PLAIN_NAME.test(a) && PLAIN_NAME.test(b) && a.toLowerCase() !== b.toLowerCase();
  return differ(one[0], other[0]) || differ(one.at(-1), other.at(-1));
}

function tokensOf(segment: string): string[] {
  return [...segment.replace(/\[[^\]]+\]/g, "?").replace(/\*+/g, "*")].slice(0, MAX_LENGTH);
}
