const TOKEN = /"[^"\\]*(?:\\[^][^"\\]*)*"|,(?=\s*[}\]])|NaN|-?Infinity|\s+/g;
// eslint-disable-next-line no-control-regex -- A raw control character is the fault that is looked for.
const IN_STRING = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})|[\\\x00-\x1f]/g;

/** Text that was nearly JSON, and what kept it from being one line of JSON. */
export interface CorrectedJson {
  text: string;
  flaws: string[];
}

/** Corrects what lenient writers and hand edits leave in JSON, and no other character. It may still not parse. */
export function strictSpelling(loose: string): CorrectedJson {
  const flaws = new Set<string>();
  function corrected(flaw: string, spelling: string): string {
    flaws.add(flaw);
    return spelling;
  }
  function inString(found: string): string {
    if (found.length > 1) return found;
    const flaw = found === "\\" ? "a backslash that escapes nothing" : "a raw control character in a string";
    return corrected(flaw, JSON.stringify(found).slice(1, -1));
  }
  const text = loose.replace(TOKEN, (token) => {
    if (token.startsWith('"')) return token.replace(IN_STRING, inString);
    if (token === ",") return corrected("a trailing comma", "");
    // As a string it keeps its meaning, which null would lose.
    if (token.trim() !== "") return corrected(`${token} without quotes`, `"${token}"`);
    return token.includes("\n") ? corrected("line breaks", "") : token;
  });
  return { text, flaws: [...flaws] };
}
