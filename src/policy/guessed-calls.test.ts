import { bash, policyOf, request, verdict } from "../../test/policy-builders";
import { guessedCalls } from "./guessed-calls";
import { isPlainText, kindOfArgument, onlyReads, unreadArguments } from "./unread-arguments";
import { Vocabulary } from "./vocabulary";

const each = (names) => names.split(" ");
const guesses = (input, tool = "t") => guessedCalls(tool, input).map((guess) => Object.values(guess.input)[0]);

test.each([
  [
    "command",
    "command commands cmd cmds cmdline commandLine script scripts shell bash sh exec run argv pre_run cmd_text",
  ],
  [
    "label",
    "description title subject summary reason justification explanation comment note notes label labels tag tags",
  ],
  ["label", "instruction instructions question answer thought thoughts caption topic command_description"],
  [
    "content",
    "body content contents commitMessage prompt markdown html diff patch replacement query queries q pattern",
  ],
  [
    "content",
    "patterns regex regexp search term terms keyword keywords old_str newString file-text search_text replace__source",
  ],
  [
    "unknown",
    "push runner subtitle tagged subtopic answers nobody bodyguard faq searcher mycmd_a cmder_a a_old_str old_str_a text",
  ],
])("these names are of the kind %s: %s", (kind, names) => {
  expect(each(names).filter((name) => kindOfArgument(name) !== kind)).toEqual([]);
});

test("only text to write or to show is known to name no file", () => {
  const plain = each("title old_str newString new_text content body message");
  expect([...plain, ...each("path query body_file raw_body text")].filter(isPlainText)).toEqual(plain);
});

test("a tool only reads if its name says so, and neither it nor the argument's says otherwise", () => {
  const reading = each(
    "read Read readFile my_grep Glob get-file list_a search find view show stat mcp__write_db__get mcp__db__get get_updates get_autosave",
  );
  const changing = each("replace write edit create update delete remove move rename save").map(
    (word) => `find_and_${word}`,
  );
  expect(
    [...reading, ...changing, ...each("thread ready mcp__get__put")].filter((tool) => onlyReads(tool, "path")),
  ).toEqual(reading);
  const names = each("out outputPath dest destination save_as to token photo");
  expect(names.filter((name) => onlyReads("get", name))).toEqual(["token", "photo"]);
});

test.each([
  ["Bash", { command: "a", timeout: 1, reason: "b", prompt: "c", cwd: "d" }, ["cwd"]],
  ["Bash", { command: ["a"] }, ["command"]],
  ["Read", { file_path: ["a"] }, []],
  ["Read", { file_path: ["a", {}] }, ["file_path"]],
  ["PowerShell", { command: "a", more: "b" }, []],
  ["PowerShell", { script: "a" }, ["script"]],
  ["Monitor", { command: 1, more: "b" }, ["command", "more"]],
  ["Agent", { more: "a" }, []],
  ["TodoWrite", { more: "a" }, []],
  ["t", { title: "a" }, ["title"]],
])("of %s %j, the engine can't read %j", (tool, input, names) => {
  expect(Object.keys(unreadArguments(tool, input, new Vocabulary()))).toEqual(names);
});

test.each([
  [{ a: { b: [{ c: "rm a" }, null] }, d: 1 }, ["rm a"]],
  [{ a: ["rm", "a b", 1] }, ["rm 'a b' 1", "rm", "a b"]],
  [{ a: ["rm a", "ls"] }, ["rm a", "ls"]],
  [{ a: [], tags: ["rm", "a"], title: "rm a", body: "rm a" }, []],
  ...each("echo printf git gh grep egrep rg").map((program) => [{ a: [program, "rm a"] }, [`${program} 'rm a'`]]),
  [{ a: ["ghc", "b"], c: ["org", "d"] }, ["ghc b", "ghc", "b", "org d", "org", "d"]],
  ...each("command cmd program executable exe bin binary file name TOOL").map((name) => [
    { [name]: "git", args: ["a b"] },
    ["git 'a b'", "git"],
  ]),
  ...each("argv arguments params parameters FLAGS").map((name) => [{ bin: "git", [name]: "a b" }, ["git a b", "git"]]),
  [{ bin: "git", args: { a: "rm b" } }, ["git", "rm b"]],
  [{ bin: "ssh", args: "rm b" }, ["ssh rm b", "ssh", "rm b"]],
  [{ bins: "a", cabin: "b", args: "c" }, ["a", "b", "c"]],
  [{ bin: "a", kwargs: "b", args2: "c" }, ["a", "b", "c"]],
  ...each("path file filePath file_name FILE-PATH").map((name) => [{ [name]: "a", text: "rm b" }, ["a"]]),
  ...each("data source code value LINES").map((name) => [{ path: "a", [name]: "rm b" }, ["a"]]),
  [{ xpath: "a", paths: "b", text: "c" }, ["a", "b", "c"]],
  [{ path: "a", context: "b", codes: "c" }, ["a", "b", "c"]],
  [{ a: "see `rm b` and ```\nrm `c`\n```", cmd: "ls `rm b`" }, ["see code and code", "ls `rm b`"]],
  [{ cmd: "Remove the file" }, ["Remove the file"]],
])("the commands in %j", (input, commands) => {
  expect(guesses(input)).toEqual(commands);
});

test("a command runs in the folder that an argument beside it or above it names", () => {
  const folders = each("cwd dir directory folder workdir working_directory work-dir dirPath dir_path");
  const moves = (name) => guesses({ [name]: "a b", step: { cmd: "ls" } }).at(-1) === "cd -- 'a b' && {\nls\n}";
  expect([...folders, "redir", "dirty"].filter(moves)).toEqual(folders);
  expect(guesses({ cwd: "", cmd: "ls" }).at(-1)).toBe("ls");
});

test("content is a command only for a tool whose name says that it runs things", () => {
  const running = each("exec execute shell bash sh terminal runCommand cmd start_process spawn ssh tmux");
  expect([...running, "push", "show"].filter((tool) => guesses({ query: "ls" }, tool).length > 0)).toEqual(running);
  expect(guesses({ title: "ls" }, "exec")).toEqual([]);
});

test("prose is no command", () => {
  const words = each("the is are was were will would should must has have that because when never fails");
  const prose = [
    "Run a",
    "Don't rm",
    "Note: a",
    "So, a",
    "- a",
    "* a",
    "> a",
    "12. a",
    "# a\n  Run b",
    ...words.map((word) => `a ${word} b`),
  ];
  const commands = [
    "RUN a",
    "Run-It a",
    "rm -r - a",
    "rm 1. a",
    'echo "a is b"',
    "echo 'a is b'",
    "ls # a is b",
    "# Run it\nls",
    "ls this",
  ];
  expect([...prose, ...commands].filter((a) => guesses({ a }).length > 0)).toEqual(commands);
});

test("a URL alone is a fetch, and only a command's own name makes it sure", () => {
  const urls = ["http://a", "HTTPS://a/b", "ws://a", "wss://a"];
  const isFetch = (a) => guessedCalls("t", { a })[0].tool === "WebFetch";
  expect([...urls, "curl http://a", "http://a b"].filter(isFetch)).toEqual(urls);
  expect(guessedCalls("t", { cmd: "a", b: "c", url: "ws://a" }).map(({ isNamed }) => isNamed)).toEqual([
    true,
    false,
    false,
  ]);
});

describe("the ask about an unknown tool", () => {
  const deny = (more) => [{ id: "r", decision: "deny", ...more }];

  test.each([
    [{ command: "rm *" }, { a: "rm b" }, `This call's arguments hold "rm b", which the rule "r" stops.`],
    [{ tool: "t", command: "rm *" }, { a: "rm b" }, `This call's arguments hold "rm b", which the rule "r" stops.`],
    [{ tool: "Bash" }, { cmd: "ls" }, `This call's arguments hold "ls", which the rule "r" stops.`],
    [{ tool: "Bash" }, { a: "ls" }, undefined],
    [{ domain: "a" }, { b: "http://a" }, `This call's arguments hold "http://a", which the rule "r" stops.`],
    [{ path: ".env" }, { a: [{ b: ".env" }] }, 'In this call, the argument ".env" is a file that the rule "r" guards.'],
    [{ path: ".env" }, { a: ".e*" }, 'In this call, the argument ".e*" is a file that the rule "r" guards.'],
    [{ path: "keys/**" }, { a: "keys" }, 'In this call, the argument "keys" is a file that the rule "r" guards.'],
    [{ path: ".env" }, { title: [".env"], a: "https://a/.env", b: "a\n/.env", c: "tool .env", d: null }, undefined],
    [{ command: "rm *" }, { a: "nice ".repeat(40) }, undefined],
    [
      { command: "rm *" },
      { cmd: "nice ".repeat(40) },
      "The rules can't be applied to a command that is nested over 32 levels deep.",
    ],
  ])("under %j, case %#", (rule, input, message) => {
    const policy = policyOf(deny(rule));
    expect(policy.decide(request("t", input))?.message).toBe(message);
    if (message) expect(policy.explain(request("t", input))).toEqual([message]);
  });

  test("a tool that only reads breaks no rule about edits", () => {
    const rules = deny({ tool: "Edit", path: ".env" });
    expect(["get_file", "put_file"].map((tool) => verdict(rules, request(tool, { a: ".env" })))).toEqual([
      "none",
      "ask",
    ]);
  });

  test("under a call's other name, only the rules for MCP tools ask", () => {
    const ask = (rule, input) => verdict(deny(rule), request("mcp__s__t", input, { isOtherName: true }));
    expect(ask({ path: ".env" }, { a: ".env" })).toBe("none");
    expect(ask({ command: "rm *" }, { cmd: "rm a" })).toBe("none");
    expect(ask({ tool: ["Read", "mcp__s"], path: ".env" }, { a: ".env" })).toBe("ask");
    expect(ask({ tool: "mcp__s", path: ".env" }, { a: "b" })).toBe("none");
  });

  test("an unread patch could be of a guarded file", () => {
    expect(policyOf(deny({ path: ".env" })).decide(bash("ls | apply_patch")).message).toBe(
      'In this call, the edit of "(the files of a patch)" could be of a file that the rule "r" guards.',
    );
  });

  test("it never softens an otherwise that denies", () => {
    const policy = policyOf(deny({ command: "rm *" }), { otherwise: { decision: "deny" } });
    expect(policy.decide(request("t", { a: "rm b" })).rule).toBe("p/otherwise");
    expect(policy.explain(request("t", { a: "rm b" }))).toEqual([
      "No rule allows the call to t.",
      'So "p/otherwise" decides.',
    ]);
  });
});
