import { indexByPatterns } from "./pattern-index";

const patterns = ["git *", "npm:*", "terraform ALPHA destroy *", "terraform gamma destroy *", "*"];
const candidatesFor = indexByPatterns(patterns, (pattern) => [pattern]);

test.each([
  ["git", ["*", "git *"]],
  ["GIT git npm", ["*", "git *", "npm:*"]],
  ["terraform alpha destroy a", ["*", "terraform ALPHA destroy *"]],
  ["terraform delta destroy a", ["*"]],
])("the patterns that could match %j are each found once", (text, found) => {
  expect([...candidatesFor(text)].sort()).toEqual(found);
});
