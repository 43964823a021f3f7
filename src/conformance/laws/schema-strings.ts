import fc from "fast-check";
import { own, type JsonObject } from "../../json/record";
import { compilePattern } from "../../json/schema-drafts";

/** A word that no mapping would come up with by itself, so that a law can look for it in a translation. */
export const word = fc.integer({ min: 1000, max: 99_999 }).map((number) => `w${number}`);

const awkward = fc.constantFrom(
  "",
  "/repo/src/a.ts",
  "src/*.ts",
  "a b",
  "-rf",
  'it\'s "$x"',
  "a\nb",
  "é🌱",
  "https://a.example/x",
  "../up",
);

/** Values of each format. `#` stands for a digit. */
const FORMATS = {
  uri: "https://w####.example/",
  url: "https://w####.example/",
  email: "w####@a.example",
  hostname: "w####.example",
  uuid: "0000####-0000-4000-8000-000000000000",
  uuid4: "0000####-0000-4000-8000-000000000000",
  date: "20##-01-15",
  time: "10:0#:0#Z",
  "date-time": "20##-01-15T10:00:00Z",
  duration: "PT##S",
  ipv4: "192.0.2.1#",
  ipv6: "2001:db8::####",
};

/** A lookahead or a lookbehind with no group, or one level of groups, in it. */
const LOOKAROUND = /\(\?<?[=!](?:\\.|\[(?:\\.|[^\]\\])*\]|\((?:\\.|[^()\\])*\)|[^()\\[])*\)/g;

/** Strings of a schema's format, pattern and length. */
export function strings(schema: JsonObject, withAwkward: boolean): fc.Arbitrary<string> {
  const [min, max] = [Number(schema.minLength ?? 0), Number(schema.maxLength ?? Infinity)];
  const fit = (text: string) => [...text.padEnd(min, "x")].slice(0, max).join("");
  const template = own(FORMATS, String(schema.format)) as string | undefined;
  const free = (withAwkward ? fc.oneof(word, awkward) : word).map(fit);
  const usual = template === undefined ? free : word.map((digits) => filled(template, digits));
  if (typeof schema.pattern !== "string") return usual;

  // The matches are picked from a fixed sample, since to filter until one matches might never end.
  const pattern = compilePattern(schema.pattern);
  const isAllowed = (text: string) => pattern.test(text) && [...text].length >= min && [...text].length <= max;
  for (const candidates of candidatesFor(pattern, usual, fit)) {
    const matches = [...new Set(fc.sample(candidates, { seed: 1, numRuns: 60 }))].filter(isAllowed);
    if (matches.length > 1) return fc.constantFrom(...matches);
    if (matches.length === 1) return fc.oneof(fc.constant(matches[0]!), candidates);
  }
  return usual;
}

function filled(template: string, generated: string): string {
  return template.replace(/#+/g, (places) => generated.slice(-places.length));
}

function* candidatesFor(pattern: RegExp, usual: fc.Arbitrary<string>, fit: (text: string) => string) {
  yield usual;
  try {
    const matching = fc.stringMatching(new RegExp(simplified(pattern.source), pattern.unicode ? "u" : ""));
    yield matching;
    yield matching.map(fit);
  } catch {
    // It can't generate from every pattern. MAP-12 then asks for an example.
  }
}

/**
 * A pattern as fast-check can read it. Lookarounds and word boundaries only narrow a pattern, so some matches of the
 * rest will do. The hyphen in `[\w-.]` is no range, and the backslash in `\:` means nothing.
 */
function simplified(source: string): string {
  return source
    .replace(LOOKAROUND, "")
    .replace(/\\./g, (escape) => (/[bB]/.test(escape) ? "" : escape.replace(/\\([:@_#%&=,;<>'"!~ ])/, "$1")))
    .replace(/(\[[^\]]*\\[wds])-/g, "$1\\-");
}
