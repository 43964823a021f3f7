import { parseShell } from "./syntax";

/** The words of a script's last command, with `?` after each that is known only when it runs. */
function lastWords(script) {
  const { words } = parseShell(script).commands.findLast(({ words }) => words[0]?.value === "a");
  return words.slice(1).map(({ value, isDynamic }) => value + (isDynamic ? "?" : ""));
}

test.each([
  ["a x{1,2}y", ["x1y", "x2y"]],
  ["a {b,c}{1,2}", ["b1", "b2", "c1", "c2"]],
  ["a {,b}", ["b"]],
  ["a {9..11}", ["9", "10", "11"]],
  ["a {10..10}", ["10"]],
  ["a {300..301}", ["300", "301"]],
  ["a {0..1}", ["0", "1"]],
  ["a 'x y'{1,2}", ["x y1", "x y2"]],
  ["a '{b,c}'", ["{b,c}"]],
  ["a {3..1}", ["{3..1}?"]],
  ["a {01..03}", ["{01..03}?"]],
  ["a {aa,b}{b..dd}", ["{aa,b}{b..dd}?"]],
  ["a {1..258}", ["{1..258}?"]],
  ["a {1..30}{1..30}", ["{1..30}{1..30}?"]],
  ["a '{b,c}'{1,2}", ["{b,c}{1,2}?"]],
  ['a "{b,c}"{1,2}', ["{b,c}{1,2}?"]],
  ["a \\{b,c\\}{1,2}", ["{b,c}{1,2}?"]],
  ["a {$B,c}", ["{$B,c}?"]],
  ["a $? $$ ${#} $! $1 $B", ["$?", "$$", "${#}", "$!", "$1?", "$B?"]],
  ["B='x  y'; a $B", ["x", "y"]],
  ["B=' x '; a $B", ["x"]],
  ["B='x y'; a \"$B\" '$B'", ["x y", "$B"]],
  ["B=x; a $B$C $BC ${B}C", ["x$C?", "$BC?", "xC"]],
  ["long_1=x; a $long_1 ${long_1}", ["x", "x"]],
  ["B=$C; a $B", ["$C?"]],
  ["B=; a $B", ["$B?"]],
  ["export -B=x; a $B", ["$B?"]],
  ["a \"x$(cat <<'E'\n$&\n\nE\n)\"", ["x$&"]],
  ['a "$(cat <<E\nb\nc\nE\n)"', ["b\nc"]],
])("the words of %j", (script, expected) => {
  expect(lastWords(script)).toEqual(expected);
});

test.each([
  "cat <<E\n$B\nE",
  "cat <<E\n`b`\nE",
  "tac <<'E'\nb\nE",
  "cat b <<'E'\nb\nE",
  "cat <<'E' b\nb\nE",
  "B=1 cat <<'E'\nb\nE",
  "cat <<'E'\nb\nE\nls",
  "cat <<'E' | sh\nb\nE",
  "cat b",
  "cat",
  "<<'E'\nb\nE",
  "",
])("the output of %j is not taken for a known text", (inner) => {
  expect(parseShell(`a "$(${inner}\n)"`).isKnown).toBe(false);
});

test("a value is filled in up to 4096 characters, and a word up to twice that", () => {
  const value = "x".repeat(4096);
  expect(lastWords(`B=${value}; a $B`)).toEqual([value]);
  expect(lastWords(`B=${value}x; a $B`)).toEqual(["$B?"]);
  expect(lastWords(`B=${value}; a $B$B`)).toEqual([`${value}$B?`]);
});

test("no more than 2000 words are filled in", () => {
  const filled = (command) =>
    parseShell(`for b in {1..50}; do for c in {1..50}; do ${command}; done; done`).commands.filter(
      ({ restates }) => restates,
    );
  expect(filled("a $b")).toHaveLength(50);
  // The first variable takes 100 words.
  expect(filled("a $b$c")).toHaveLength(950);
});
