import { homedir } from "node:os";
import { policyOf, request } from "../../test/policy-builders";

function hidden(path, input = {}, more = {}, pack = {}) {
  const { fileGuard } = policyOf([{ decision: "deny", path }], pack);
  return [...new Set(fileGuard.hiddenGlobs(request("Grep", { pattern: "x", ...input }, more)))];
}

/** Takes out the other case of each letter, to keep the table readable. */
const lowered = (glob) => glob.replace(/\[([a-z])[A-Z]\]/g, "$1");

test.each([
  [".env", {}, ["**/.env"]],
  ["**/*.pem", {}, ["**/*.pem"]],
  ["keys/", {}, ["**/keys"]],
  ["keys/**", {}, ["**/keys/**"]],
  ["/a/b", {}, ["a/b"]],
  ["/a/b/.", {}, ["a/b"]],
  [["1*", "!123"], {}, ["**/1", "**/1[!2]*", "**/12", "**/12[!3]*", "**/123?*"]],
  ["./a/b", {}, ["a/b"]],
  ["a\\b", {}, ["a/b"]],
  ["//p/a/b", {}, ["a/b"]],
  ["../p/a", {}, ["a"]],
  ["/a/b", { path: "a" }, ["b", "a/b"]],
  ["/A/b", { path: "a" }, ["b", "a/b"]],
  ["/*/b", { path: "a" }, ["b", "a/b"]],
  ["/a/b", { path: "c" }, []],
  ["//q/a", { path: "/q" }, ["a", "**/q/a"]],
  ["//q/a", {}, []],
  ["~/a", { path: "~" }, ["a", `**${homedir().toLowerCase()}/a`]],
  ["/*/b", { path: "[a]" }, ["b", "[[]a[]]/b"]],
  ["a b,{c}", {}, ["**/a?b??c?"]],
  ["a\\?", {}, ["**/a[?]"]],
  ["1?[2-3]", {}, ["**/1?[2-3]"]],
  ["1[a-cx]", {}, ["**/1[a-cxA-CX]"]],
  ["1[A-C]", {}, ["**/1[A-Ca-c]"]],
  ["1[ab-]", {}, ["**/1[abAB-]"]],
  ["1[2,]", {}, ["**/1?"]],
  [["1*", "!12"], {}, ["**/1", "**/1[!2]*", "**/12?*"]],
  [["1*", "!1", "!1-", "!12"], {}, ["**/1[!2-]*", "**/1-?*", "**/12?*"]],
  [["1*", "!2"], {}, ["**/1*"]],
  [["1*", "!12*"], {}, ["**/1*"]],
  [["1*3", "!123"], {}, ["**/1*3"]],
  [["!12", "1*"], {}, ["**/1*"]],
  ["/a", { path: "a" }, []],
])("a deny of %j leaves out of the search %j the globs %j", (path, input, globs) => {
  expect(hidden(path, input).map(lowered)).toEqual(globs);
});

test("a glob holds in any case", () => {
  expect(hidden("aB")).toEqual(["**/[aA][bB]"]);
});

test("a glob is spelt from each folder that the host may search from", () => {
  expect(hidden("/1/2/3", { path: "2" }, { cwd: "/p/1", project: "/p" })).toEqual(["3", "2/3", "1/2/3"]);
});

test("a pattern starts from the pack's root, and from the other roots", () => {
  expect(hidden("/2", {}, {}, { root: "/p/1" })).toEqual(["1/2"]);
  expect(hidden("/2", {}, { otherRoots: ["/p/1"] })).toEqual(["2", "1/2"]);
});
