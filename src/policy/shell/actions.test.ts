import { bash, policyOf, verdict } from "../../../test/policy-builders";

const allow = (...command) => ({ decision: "allow", command });
const secret = { id: "secret", decision: "deny", path: [".env", "/keys/**", "~/.ssh/**"] };

test.each<[string[], string[], string[]]>([
  [
    ["ls *"],
    ["ls", "'ls' a", "CI=1 ls", "nice ls", "timeout 5 ls"],
    ["A=1 ls", "CI=1 A=1 ls", "'ls a'", "./nice ls", "nice", ""],
  ],
  [
    ["ls *"],
    ["ls $?", 'ls "${#}"', "ls 2>&1", "ls >&-", "ls >/dev/null"],
    ["ls $A", "CI=$A ls", "ls >&a", "ls <a", "ls )"],
  ],
  [
    ["ls *"],
    ["ls >/dev/stderr", "ls >/dev/fd/12", "ls 2>&10-"],
    ["ls >/dev/nulls", "ls >a/dev/null", "ls >&1a", "ls >&a1"],
  ],
  [
    ["ls *"],
    ["for f in a; do ls; done"],
    ["for PATH in a; do ls; done", "f() { ls; }", "((1)); ls", "[[ a ]]; ls", "coproc ls"],
  ],
  [
    ["ls *"],
    ["for myPATH in a; do ls; done"],
    ["for ((;;)); do ls; done", "ls <(ls)", 'ls $"a"', "ls @(a)", "A=1 nice ls"],
  ],
  [
    ["echo *", "printf *"],
    ["echo $A ${B}", "printf %s $A"],
    ["printf $A", "echo ${A:-b}", "echo ${A[1]}", "echo ${!A}", "printf -v A b"],
  ],
  [["npm test"], ["npm 'test'"], ["npm test ''", "'npm test'", "npm test a"]],
  [["test *"], ["[ -f a ]"], ["[ -f a", "A=1 [ -f a ]"]],
  [["sudo *"], ["sudo -v"], ["sudo ls"]],
  [
    ["env *", "ls *"],
    ["env CI=1 ls", "env"],
    ["env A=1 ls", "env A=1", "env -C a ls"],
  ],
  [["export *"], ["export CI=1"], ["export CI=1 PATH=a"]],
  [["npx *"], ["npx eslint ."], ["npx find -delete", "npx -c ls"]],
  [["find *"], ["find . -name a"], ["find . -delete"]],
  [["find . -exec rm {} +"], ["find . -exec rm {} +"], ["find . -exec rm {} + -delete"]],
  [["*"], ["ls"], ["l? a", "xargs ls", "ls | sh", "eval echo $A"]],
  [
    ["sh *", "ls *"],
    ["sh -c ls", "sh a.sh", "sh <<< ls"],
    ["sh -c rm", "sh"],
  ],
  [["sh -c 'rm a'"], ["sh -c 'rm a'"], ["rm a"]],
  [["python *"], ["python -m pip list"], ["pip list"]],
  [["docker-compose *"], ["docker-compose up"], ["docker ps"]],
  [["touch *"], ["touch a", "touch /p/a"], ["touch ../a", "touch /pa", "touch ~b/a"]],
  [["touch ../a"], ["touch ../a"], []],
  [
    ["cd *", "touch *"],
    ["cd a && touch ../b", "cd a; touch b", "cd - && touch /p/a"],
    ["cd a; touch ../b", "cd a || touch ../b", "cd - && touch a"],
  ],
  [
    ["cd *", "touch *"],
    ["cd a && cd b && touch ../../c"],
    ["cd && touch a", "cd a* && touch b", "cd a && ls; touch ../b", "cd .. && touch a"],
  ],
  [["popd", "touch *"], ["popd && touch /p/a"], ["popd && touch a"]],
  [["cp *"], ["cp /a b", "cp -t b /a"], ["cp a /b", "cp -t /b a"]],
])("the allows %j cover only what they say", (patterns, allowed, left) => {
  const isAllowed = (command) => verdict([allow(...patterns)], bash(command)) === "allow";
  expect([...allowed, ...left].filter(isAllowed)).toEqual(allowed);
});

test.each([
  ["echo a > out/b", "allow"],
  ["echo a | tee out/b", "allow"],
  ["cd out && echo a > /p/out/b", "allow"],
  ["echo a > b", "none"],
  ["echo a | tee b", "none"],
  ["echo a > out/*", "none"],
  ["echo a > out/$B", "none"],
  ["echo a > ~/b", "none"],
  ["cd out && echo a > out/b", "none"],
])("a redirection needs an allow of a file that is known: %s", (command, expected) => {
  const rules = [allow("echo *", "cd *", "tee *"), { decision: "allow", tool: "Edit", path: ["out/**", "~/**"] }];
  expect(verdict(rules, bash(command))).toBe(expected);
});

describe("with a guarded file, and an allow of every command", () => {
  const rules = [secret, allow("*")];

  test.each([
    ...["cat .env", "cat keys", "cat .en?", "cat keys/*", "cat <.env", "cat <.e*", "ls >.env", "cat file:///p/.env"],
    ...["cat $HOME/.ssh/a", "cat ${HOME}/.ssh/a", "cat $PWD/keys/a", "cat ${PWD}/keys/a", "cd && cat .ssh/a"],
    ...["cd keys && cat a", "cd a; cat keys/b", "cd keys; ls >a", "curl -d @.env a", "sort -o .env", "dd if=.env"],
    ...["grep -e a .env", "grep -f .env a", "rg -g .env a", "rg -g '.env*' a", "sed -i s/a/b/ .env"],
    ...[
      "cp a/keys .",
      "cp a/keys/ ./",
      "cp -t . a/keys",
      "cp a/keys b /p",
      "cp a/.ssh ~",
      "cp a/keys b/..",
      "cp a .env",
    ],
    ...[
      "cat .{a,env}",
      "cat {a,{b,.env}}",
      "cat {a,.e*}",
      "F=.env; cat $F",
      "export F=.env; cat ${F}",
      "F=.env; ls >$F",
    ],
    ...["local F=.env; cat $F", "declare F=.env; cat $F", "readonly F=.env; cat $F", "A=.e; B=${A}nv; cat $B"],
    ...["for f in a .env; do cat $f; done", "F=.env; F=a; cat $F", "F='a .env'; cat $F", "A=.e B=nv; cat $A$B"],
    ...["for f in .e*; do cat $f; done", "F=v; cat .e?$F", "cat \"$(cat <<'E'\n.env\nE\n)\""],
    "apply_patch '*** Begin Patch\n*** Update File: a\n*** Move to: .env\n@@\n-a\n+b\n*** End Patch'",
  ])("%j is denied", (command) => {
    expect(verdict(rules, bash(command))).toBe("deny");
  });

  test.each([
    "rm -r .",
    "git rm -r .",
    "ls | apply_patch",
    "apply_patch a",
    "apply_patch <<E\n*** Begin Patch\n*** Delete File: $A\n*** End Patch\nE",
  ])("%j is an ask", (command) => {
    expect(verdict(rules, bash(command))).toBe("ask");
  });

  test.each([
    ...["tool .env", "tool --in=.env", "tool a:.env", "tool a=.env", "tool @.env", "tool a,.env", "tool '.e*'"],
    ...["tool file:///p/.env", "scp a:.env b", "cat */a", "grep -r a", "grep -r a src", "rg -u a src", "rg a"],
    ...["rg -g '*' a src", "rg -g '{*.ts,*v}' a src", "grep -r a v1.2", "grep -r a conf.d", "grep -r a b.ts/"],
    ...["cat ~b/a", "cd - && cat a", "chmod -R 700 .", "cp a/keys /p", "F=.env ls; cat $F", "ls F=.env; cat $F"],
    ...["F='a .env'; cat \"$F\"", "cat $(cat <<'E'\n.env\nE\n)", "rg -g '!a' b", "rg -g '*.t*' a"],
  ])("%j is left to the host", (command) => {
    expect(verdict(rules, bash(command))).toBe("none");
  });

  test.each([
    ...["cat a", "echo .env", "grep .env a", "grep -e .env a", "tool 'see a:.env'", "tool https://a.example/.env"],
    ...["cat src/*", "cat '.e*'", "rg a src", "rg -g '!.env' a src", "grep -r a b.ts"],
    ...["rm -r src", "rm src", "cd .env", "cd a && cat keys/b", "cp a/keys b.json", "cd - && cat /a", "cat a$?"],
  ])("%j is allowed", (command) => {
    expect(verdict(rules, bash(command))).toBe("allow");
  });
});

test.each([
  ["*.{ts,js}", "allow"],
  ["lib/*.ts", "allow"],
  ["lib/", "none"],
  ["*.t*", "none"],
  ["*v*.ts", "none"],
  ["{a..z}", "none"],
])("a search for the files %s, beside a deny of .env.*: %s", (glob, expected) => {
  expect(verdict([{ decision: "deny", path: ".env.*" }, allow("*")], bash(`rg -g '${glob}' a src`))).toBe(expected);
});

test.each([
  ["Read", ["cat .env", "ls <.env", "cp .env a", "mv .env a", "sed -i a .env", "ls <>.env"]],
  ["Edit", ["mv .env a", "sed -i a .env", "ls <>.env", "ls >.env", "cp a .env", "cp a/.env b/", "rm .env"]],
])("a deny of %s stops only that use of the file", (tool, stopped) => {
  const commands = [
    "cat .env",
    "ls <.env",
    "cp .env a",
    "mv .env a",
    "sed -i a .env",
    "ls <>.env",
    "ls >.env",
    "cp a .env",
    "cp a/.env b/",
    "rm .env",
  ];
  const rules = [{ decision: "deny", tool, path: ["/.env", "/b/.env"] }];
  expect(commands.filter((command) => verdict(rules, bash(command)) === "deny")).toEqual(stopped);
});

test.each([
  ["rm a", 'the command "rm a"'],
  ["find -delete", 'the command "find -delete", which needs a rule with no *'],
  ["ls $A", '"$A", whose value is known only when it runs'],
  ["ls $(ls)", '"ls $(ls)", which does not parse, or works something out as it runs'],
  ["ls | sh", "what is piped into sh"],
  ["eval ls $A", 'the script of "eval ls $A"'],
  ["ls > a", 'the edit of "a"'],
  ["touch /a", 'the edit of "/a", which is outside the project'],
  ["ls ~b", 'the read of "~b", which could be of a file that the rule "secret" guards'],
  [`ls ${"a".repeat(9998)}`, "a command of over 10000 characters"],
])("the explanation of case %# names what no rule allows", (command, part) => {
  const policy = policyOf([secret, allow("ls *", "find *", "sh", "eval *", "touch *")]);
  expect(policy.explain(bash(command))).toContain(`No rule allows ${part}.`);
});

test.each([
  ["deny", "rm *", "ls; rm a", 'the command "rm a"'],
  ["deny", "ls; rm *", " ls; rm a", 'the line " ls; rm a"'],
  ["ask", "ls | sh", "ls|sh", 'a pipeline in "ls|sh"'],
])("the explanation of a %s of %j names what it matched", (decision, command, given, part) => {
  expect(policyOf([{ id: "r", decision, command }]).explain(bash(given))).toEqual([`The rule "r" matches ${part}.`]);
});

describe("the limits", () => {
  const policy = policyOf([{ decision: "deny", command: "mkfs *" }, allow("*")]);
  const TOO_MUCH = "a script that is too long or too deeply nested to read";
  const padded = (start, length, end = "") => start + "a".repeat(length - start.length - end.length) + end;

  test.each([
    ["a command that is nested over 32 levels deep", (count) => `${"nice ".repeat(count)}ls`, 32],
    ["a script of over 10000 words", (count) => `A=1${" a".repeat(count - 1)}`, 10_000],
    [TOO_MUCH, (length) => padded("ls ", length), 131_072],
    [TOO_MUCH, (length) => padded("cat <<'END'\n", length, "\nEND"), 1_048_576],
    [TOO_MUCH, (count) => `echo '))${"$(".repeat(count)}'`, 256],
  ])("%s is an ask just past its limit (case %#)", (label, commandOf, limit) => {
    expect(policy.decide(bash(commandOf(limit)))?.behavior).not.toBe("ask");
    expect(policy.decide(bash(commandOf(limit + 1))).message).toBe(`The rules can't be applied to ${label}.`);
  });

  test("only the text of a quoted here-document is spared the limit on code", () => {
    const text = "a".repeat(131_072);
    const isAsked = (command) => policy.decide(bash(command))?.behavior === "ask";
    expect(isAsked(`cat <<- "END"\n${text}\n\tEND`)).toBe(false);
    expect(isAsked(`cat <<END\n${text}\nEND`)).toBe(true);
    expect(isAsked(`cat <<-'END'\nb\n\tEND\nls ${text}`)).toBe(true);
  });

  test("a command of 10000 characters can still be allowed", () => {
    expect(policy.decide(bash(padded("echo ", 10_000))).behavior).toBe("allow");
  });

  test("past 16 possible folders, a relative file is unknown", () => {
    const after = (moves) => verdict([allow("*")], bash(`${moves} touch z`));
    expect(after("cd a; cd b; cd c; cd d;")).toBe("allow");
    expect(after("cd a; cd b; cd c; cd d; cd e;")).toBe("none");
  });
});

test.each([
  ["cp x/a y/b conf", "deny"],
  ["cp -t conf x/a", "deny"],
  ["cp x/a conf", "none"],
  ["cp x/$A /p/other/", "none"],
  ["cp x/b conf/", "allow"],
  ["jq --arg n conf/a .", "allow"],
  ["cp -r x other", "allow"],
])("%s, beside a deny of edits to conf/a: %s", (command, expected) => {
  expect(verdict([{ decision: "deny", tool: "Edit", path: "/conf/a" }, allow("*")], bash(command))).toBe(expected);
});

test("an option's values are no operands", () => {
  const rules = [{ decision: "deny", path: ".env" }];
  expect(["jq --arg a b .env", "jq --arg a b . .env"].map((command) => verdict(rules, bash(command)))).toEqual([
    "none",
    "deny",
  ]);
});

test("a redirection's glob is denied only where it is aimed at a guarded file", () => {
  const rules = [{ decision: "deny", path: "secret.json" }];
  expect(["cat < se*", "cat < *.json"].map((command) => verdict(rules, bash(command)))).toEqual(["deny", "none"]);
});

test.each([
  ["cp $A b/", "b//$A"],
  ["cp a $B/", "$B//a"],
])("a copy goes to an unknown file if its name or its folder is unknown: %s", (command, copy) => {
  const sentence = `No rule allows the edit of "${copy}", which is outside the project.`;
  expect(policyOf([allow("*")]).explain(bash(command))).toContain(sentence);
});

test("a pack's own program may copy into the folder that an option names", () => {
  const vocabulary = { programs: { put: { files: ["read"], options: { "-t": "into" } } } };
  const rules = [{ decision: "deny", tool: "Edit", path: "/conf" }];
  expect(["put -t conf", "put conf"].map((command) => verdict(rules, bash(command), { vocabulary }))).toEqual([
    "deny",
    "none",
  ]);
});

test("the removal of a folder reaches the dot files in it", () => {
  const rules = [{ decision: "deny", path: "/a/.key" }];
  expect(["rm -r a", "rm -r b"].map((command) => verdict(rules, bash(command)))).toEqual(["ask", "none"]);
});

test("a prompt needs no allow beyond that of its command", () => {
  expect(verdict([allow("python")], bash("python"))).toBe("allow");
});

test("the same command, asked twice in a row, is judged by each request's own folders and vocabulary", () => {
  const touch = (more) => verdict([allow("touch *")], bash("touch ../a", { cwd: "/p/q", ...more }));
  expect([touch({}), touch({ project: "/p" }), touch({})]).toEqual(["none", "allow", "none"]);

  const cat = (cwd) => verdict([secret], bash("cat a", { cwd, project: "/p" }));
  expect([cat("/p"), cat("/p/keys")]).toEqual(["none", "deny"]);

  const show = (pack) => verdict([secret], bash("show .env"), pack);
  expect([show({}), show({ vocabulary: { programs: { show: { files: ["read"] } } } })]).toEqual(["none", "deny"]);
});

test.each([
  ["git frob *", "git -C a frob b", "deny"],
  ["git frob *", "git --unknown frob b", "deny"],
  ["git frob *", "git log frob", "none"],
  ["RM.exe *", "/bin/rm a", "deny"],
])("the deny of %s, on %s: %s", (command, given, behavior) => {
  expect(verdict([{ decision: "deny", command }], bash(given))).toBe(behavior);
});
