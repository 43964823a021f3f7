import { sharedPath } from "./glob-overlap";

test.each([
  ["any", "/a/b", "a/b", "/a/b"],
  ["any", "/a/B", "a/b", "/a/b"],
  ["any", "/a/b", "a/c", undefined],
  ["any", "/a", "a/b", undefined],
  ["any", "/a", "a/**", "/a/\0"],
  ["any", "/a", "a/**/b", undefined],
  ["any", "/ab", "a", undefined],
  ["any", "/a*", "*b", "/a_b"],
  ["any", "/a***c", "abbc", "/abbc"],
  ["any", "/abbc", "a*c", "/abbc"],
  ["any", "/*", "*", "/_"],
  ["any", "/?b", "a?", "/ab"],
  ["any", "/??", "a?", "/a_"],
  ["any", "/[xy]b", "ab", "/ab"],
  ["any", "/*.ts", "*.js", undefined],
  ["any", "/*.KEY", "id*.key", "/id_.key"],
  ["any", "/A*[xy]", "a*b", "/a_b"],
  ["any", "/a*", "b*", undefined],
  ["any", "/**/c", "a/b/c", "/a/b/c"],
  ["any", "/a/b/c", "**/c", "/a/b/c"],
  ["any", "/a/*.ts", "a", "/a/_.ts"],
  ["any", "/a.json/b", "a.json", undefined],
  ["any", "/a.json/**", "a.json", "/a.json/_"],
  ["any", "/.git/b", ".git", "/.git/b"],
  ["any", "/a.d/b", "a.d", "/a.d/b"],
  ["any", "/a.json-x/b", "a.json-x", "/a.json-x/b"],
  ["aimed", "/a.json/b", "a.json", "/a.json/b"],
  ["aimed", "/.*", ".env", "/.env"],
  ["aimed", "/se*", "secret", "/secret"],
  ["aimed", "/s*", "secret", undefined],
  ["aimed", "/*.json", "secret.json", undefined],
  ["aimed", "/*.PEM", "*.pem", "/_.pem"],
  ["aimed", "/*secret*", "Secret", "/Secret"],
  ["aimed", "/ab*", "*.pem", undefined],
  ["aimed", "/a.pem", "*.pem", "/a.pem"],
  ["aimed", "/a", "a", "/a"],
  ["aimed", "/a/?", "a/*", "/a/_"],
  ["aimed", "/**/b", "a/b", undefined],
  ["aimed", "/**/b", "b", "/b"],
] as const)("within the reach %s, %s and %s share %j", (reach, pattern, rule, path) => {
  expect(sharedPath({ pattern, reach, matchesDots: false }, rule.split("/"))).toBe(path);
});

test.each(["/*", "/?env", "/**"])("%s takes a dot file only where wildcards match dots", (pattern) => {
  const shared = (matchesDots) => sharedPath({ pattern, reach: "any", matchesDots }, [".env"]);
  expect(shared(false)).toBeUndefined();
  expect(shared(true)).toMatch(/^\/\.env/);
});
