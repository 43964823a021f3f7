import { homedir } from "node:os";
import { bash, policyOf, request, verdict } from "../../../test/policy-builders";

const matching = (rule, given, requestOf, pack = {}) =>
  given.filter((one) => verdict([rule], requestOf(one), pack) === rule.decision);
const read = (more?) => (file_path) => request("Read", { file_path }, more);

test.each<[string, string | string[], string[], string[]]>([
  ["allow", "a", ["a", "b/a", "a/b"], ["A", "/q/a", "ab"]],
  ["deny", "a", ["A", "/q/a", "C:\\q\\a", "file:///q/%61"], ["ab"]],
  ["allow", "src/**", ["src/a"], ["b/src/a", "src/../a", "src"]],
  ["deny", "src/**", ["src/a", "b/src/a"], ["/q/src/a"]],
  ["deny", "a/b/**", ["a/b/c"], ["c/a/b/c"]],
  ["deny", "**/a/b", ["/q/a/b"], ["/q/b"]],
  ["deny", "a/**/b", ["a/b", "a/c/b"], ["a/c"]],
  ["deny", "keys/", ["/q/keys/a"], ["keys"]],
  ["deny", "././a", ["a", "b/a"], ["/q/a"]],
  ["allow", "../q/a", ["/q/a"], ["q/a", "/b/q/a"]],
  ["allow", "/a", ["a"], ["/a", "b/a"]],
  ["deny", "/a", ["a", "/a"], ["b/a"]],
  ["deny", "/p/**", ["p/a"], ["a"]],
  ["allow", "//a", ["/a"], ["a"]],
  ["allow", "~/a", ["~/a", `${homedir()}/a`], ["a", "b/~/a", "~a"]],
  ["allow", "C:\\a\\**", ["c:/a/b", "\\\\?\\C:\\a\\b", "file:///C:/a/b"], ["d:/a/b", "c:a/b"]],
  ["allow", "a\\b", ["a/b"], ["ab"]],
  ["allow", "a\\*", ["a*"], ["ab", "a/b"]],
  ["allow", ".", ["a/b"], ["/a"]],
  ["allow", "a/.", ["a/b"], ["b"]],
  ["deny", "/a/./b", ["a/b"], ["b", "a/c"]],
  ["deny", "a//b/**", ["a/b/c"], ["a/c"]],
  ["deny", "~/./a/x/y/../../b", ["~/a/b"], ["~/a/x/b"]],
  ["allow", "x/../../q/a", ["/q/a"], ["q/a"]],
  ["deny", ["a/*", "!a/./b"], ["a/c"], ["a/b"]],
  ["allow", "a.", ["a."], ["a"]],
  ["allow", "#a#", ["#a#"], ["a"]],
  ["deny", "a[bcdef]g", ["abg"], ["ag"]],
  ["deny", "100%", ["file:///p/100%"], ["file:///p/100"]],
  ["deny", ["a*", "!./ab"], ["ac"], ["ab"]],
  ["deny", ["a*", "!././ab"], ["ac"], ["ab"]],
  ["deny", "/a/b:", ["file:///p/a/b:"], ["file:///p/ab:"]],
  ["deny", ["!ab", "a*"], ["ab"], ["!ab"]],
  ["deny", ["/a*", "!ab"], ["ab"], []],
])("the %s of the path %j", (decision, path, matched, left) => {
  expect(matching({ decision, path }, [...matched, ...left], read())).toEqual(matched);
});

test.each<[string, string, object, object, string[]]>([
  ["allow", "a/b", { cwd: "/p/1", project: "/p" }, {}, ["/p/a/b"]],
  ["deny", "a/b", { cwd: "/p/1", project: "/p" }, {}, ["/p/a/b", "/p/1/a/b"]],
  ["allow", "a/b", { cwd: "/p/1", project: "/p" }, { root: "/r" }, ["/p/1/a/b"]],
  ["allow", "/a/b", {}, { root: "/r" }, ["/r/a/b"]],
  ["allow", "a/b", { otherRoots: ["/r"] }, {}, ["/p/a/b"]],
  ["deny", "/a/b", { otherRoots: ["/R"] }, {}, ["/p/a/b", "/r/a/b"]],
  ["deny", "/a/b", { otherRoots: ["/p/1"] }, { root: "/r" }, ["/r/a/b"]],
  ["deny", "a/b", { cwd: undefined }, {}, ["/p/a/b", "/p/1/a/b", "/r/a/b"]],
  ["allow", "a/b", { cwd: undefined }, {}, []],
])("the %s of %s starts from the right folder with %j and %j", (decision, path, more, pack, matched) => {
  expect(matching({ decision, path }, ["/p/a/b", "/p/1/a/b", "/r/a/b"], read(more), pack)).toEqual(matched);
});

test.each([
  ["C:\\p", "allow"],
  ["\\\\host\\p", "allow"],
  ["/p/c:", "none"],
])("an allow ignores case only on Windows: %s", (cwd, expected) => {
  expect(verdict([{ decision: "allow", path: "src/**" }], read({ cwd })("SRC/a"))).toBe(expected);
});

test("a deny holds for a link or its target, and an allow needs both", () => {
  const links = { "/p/a": ["/q/b"] };
  expect(policyOf([{ id: "r", decision: "deny", path: "//q/**" }]).explain(read({ links })("a"))).toEqual([
    'The rule "r" matches the read of "/p/a", which leads to "/q/b".',
  ]);
  expect(verdict([{ decision: "allow", path: "a" }], read({ links })("a"))).toBe("none");
  expect(verdict([{ decision: "allow", path: ["a", "//q/b"] }], read({ links })("a"))).toBe("allow");
  expect(verdict([{ decision: "deny", path: "//q/b/**" }], bash("ls a", { links }))).toBe("deny");
  expect(
    verdict([{ decision: "deny", path: "//q/.env" }], bash("cat a/.e*", { links: { "/p/a/.e*": ["/q/.e*"] } })),
  ).toBe("deny");
});

test.each([
  ["*", "touch a", "/q/b", "none"],
  ["touch a", "touch a", "/q/b", "allow"],
  ["*", "touch a", "/p/b", "allow"],
  ["*", "cat a", "/q/b", "allow"],
  ["*", "tool a", "/q/b", "allow"],
])("an allow of %j on %j, where the file leads to %s: %s", (command, given, target, expected) => {
  expect(verdict([{ decision: "allow", command }], bash(given, { links: { "/p/a": [target] } }))).toBe(expected);
});

test.each([
  ["Grep", { glob: ".env" }, "deny"],
  ["Grep", { glob: "*.ts  .e*" }, "deny"],
  ["Grep", { glob: "*.ts,.env" }, "deny"],
  ["Grep", { glob: "{a,.env}" }, "deny"],
  ["Grep", { glob: "!.env" }, "allow"],
  ["Grep", { glob: "*.ts" }, "allow"],
  ["Grep", { glob: "*.t*" }, "none"],
  ["Grep", { glob: "*" }, "none"],
  ["Grep", { path: "/q" }, "none"],
  ["Grep", { path: "/q/a.ts" }, "allow"],
  ["Glob", { pattern: "*" }, "allow"],
  ["Glob", { pattern: ".env" }, "deny"],
])("%s %j, with every path allowed and .env guarded: %s", (tool, input, expected) => {
  const rules = [
    { decision: "deny", path: [".env", ".env.*"] },
    { decision: "allow", path: "/**" },
    { decision: "allow", path: "//q/a.ts" },
  ];
  expect(verdict(rules, request(tool, input))).toBe(expected);
});

test.each<[string, string[], string[]]>([
  [
    "a.example",
    ["a.example", "A.EXAMPLE..:8", "b@a.example"],
    ["b.a.example", "a.example.b", "example", "a.example@b"],
  ],
  ["*.a.example", ["b.a.example", "c.b.a.example"], ["a.example", "ba.example"]],
  ["*a.example", ["ba.example"], ["b.a.example"]],
  ["a.*", ["a.example"], ["a.b.example", "b.a.example"]],
  ["*", ["a", "a.b.example"], [""]],
  ["B\u00dc.example", ["b\u00fc.example"], ["bu.example"]],
])("the domain %s", (domain, matched, left) => {
  const fetchOf = (host) => request("WebFetch", { url: `https://${host}` });
  expect(matching({ decision: "allow", domain }, [...matched, ...left], fetchOf)).toEqual(matched);
});

test("the fetch of a file is a read of it", () => {
  const fetch = request("WebFetch", { url: "file:///p/.env" });
  expect(verdict([{ decision: "deny", tool: "Read", path: ".env" }], fetch)).toBe("deny");
  expect(policyOf([{ decision: "allow", domain: "a" }]).explain(fetch)).toEqual([
    'No rule allows the fetch of "file:///p/.env".',
  ]);
});

test.each<[string, string, string[], string[]]>([
  ["allow", "mcp__a-b", ["mcp__a-b__c"], ["mcp__a_b__c", "mcp__a-b__c__d", "mcp__a-bc__d"]],
  ["deny", "mcp__a-b", ["mcp__a_b__c", "mcp__a-b__c__d"], ["mcp__a-bc__d"]],
  ["deny", "mcp__a__b", ["mcp__a__b"], ["mcp__a__b__c"]],
  ["deny", "a-b", ["A-B"], ["a_b", "a-b__c"]],
  ["allow", "bash", ["bash"], ["Bash", "Monitor"]],
  ["deny", "bash", ["Bash", "Monitor", "PowerShell"], ["WebFetch"]],
  ["deny", "WebFetch", ["WebFetch"], ["Monitor"]],
  ["deny", "apply_patch", ["Edit", "Write"], ["Read"]],
])("the %s of the tool %s", (decision, tool, matched, left) => {
  expect(matching({ decision, tool }, [...matched, ...left], (name) => request(name, {}))).toEqual(matched);
});

test("each pattern of `arguments` must match a string, a number or a boolean", () => {
  const matched = [
    { a: "1x", b: true },
    { a: 10, b: "true" },
  ];
  const left = [{ a: 1 }, { a: [1], b: true }, { a: 2, b: true }];
  const rule = { decision: "allow", arguments: { a: "1*", b: "true" } };
  expect(matching(rule, [...matched, ...left], (input) => request("t", input))).toEqual(matched);
});

test("only a deny or an ask tries its schema on a PowerShell command's POSIX twin", () => {
  const input = { properties: { command: { pattern: "^rm " } } };
  const decide = (decision) =>
    verdict([{ decision, command: "*", input }], request("PowerShell", { command: "del a" }));
  expect(["deny", "allow"].map(decide)).toEqual(["deny", "none"]);
});

test.each([
  ["allow", "Get-Item -Force SRC", "GI -FORCE src", "allow"],
  ["deny", "git BRANCH -D *", "GIT Branch -D a", "deny"],
  ["deny", "git branch -D *", "GIT Branch -d a", "none"],
  ["allow", "git -C * status", "git -C a status", "allow"],
  ["allow", "git -C * status", "git -C a clean status", "none"],
])("in PowerShell, the %s of %j on %j: %s", (decision, command, given, expected) => {
  expect(verdict([{ decision, command }], request("PowerShell", { command: given }))).toBe(expected);
});

test("a search of the whole disk is allowed by a path that covers it", () => {
  const search = (path) =>
    verdict(
      [
        { decision: "deny", path: ".env" },
        { decision: "allow", path },
      ],
      request("Grep", { path: "/" }),
    );
  expect(["//**", "//q/**"].map(search)).toEqual(["allow", "none"]);
});

test("a pack that guards no path has no doubts", () => {
  expect(policyOf([{ decision: "deny", command: "rm *" }]).fileGuard.doubts(bash("cat $A"))).toEqual([]);
});
