import { packOf } from "../../test/policy-builders";
import { createGuard } from "../core";

const OWN = ["/p/conf/rules.json", "/p/node_modules/toolpact", "/p/bin/guard", "/p/gone/rules.json", "/q/rules.json"];
const disk = {
  repositoryAround: () => undefined,
  guardFiles: () => OWN,
  exists: (path) => !path.includes("gone"),
  realPath: (path) => path.replace(/^\/p\/link/, "/p/conf"),
};
const guardOf = (...rules) => createGuard({ plugins: [packOf(rules)], cwd: "/p", disk });
const guard = guardOf({ decision: "allow", tool: "*" });
const bash = (command) => ({ name: "Bash", input: { command } });

test.each([
  ...["npm uninstall", "npm un", "pnpm remove", "yarn rm -D", "bun r", "npm unlink a"].map(
    (start) => `${start} toolpact`,
  ),
  ...["toolpact", "npx toolpact@1.2", "a/toolpact.cmd", "node --no-warnings a/toolpact/dist/cli/bin.js"].map(
    (start) => `${start} uninstall`,
  ),
  ...["toolpact -y install", "node dist/cli/bin.js install", "/p/bin/guard install"],
  ..."sponge ed ex vi vim nvim nano patch trash chattr rm".split(" ").map((program) => `${program} conf/rules.json`),
  ...["git checkout", "git restore", "ruby -pi", "yq -i", "yq --inplace", "yq --in-place"].map(
    (start) => `${start} conf/rules.json`,
  ),
  ...["mv conf a", "mv conf/ a", "mv b /p/conf a", "git mv conf a", "chmod 0 conf", "chown a conf", "chgrp a conf"],
  ...["rm -r conf", "rm -r /q", "rm conf/*.json", "vim conf/r*", "rm CONF/Rules.json", "rm link/rules.json"],
  ...["rm node_modules/toolpact/a", "ls > gone/rules.json"],
])("%s could switch the guard off", (command) => {
  expect(guard.decide(bash(command))).toMatchObject({ behavior: "ask", rule: "guard-itself" });
});

test.each([
  ...["npm rm a", "npm install toolpact", "tool rm toolpact", "npm rm toolpact --help", "toolpact install --help"],
  ...[
    "toolpact doctor",
    "toolpact",
    "mytoolpact install",
    "toolpact2 install",
    "toolpact@1/a install",
    "node a.js install",
  ],
  ...["cat", "tool", "git diff", "git restore --staged", "ruby", "ruby --include", "yq a-i"].map(
    (start) => `${start} conf/rules.json`,
  ),
  ...["mv a conf", "touch conf", "rm conf/*.md", "tool conf/*.json", "rm gone/*.json", "rm -r gone", "rm -r src"],
  ...["rm -r node_modules", "rm -r .", "rm -r /", "chmod 700 ."],
])("%s is not aimed at the guard", (command) => {
  expect(guard.decide(bash(command)).behavior).toBe("allow");
});

test("an unknown tool may edit any file or run any command that it is given", () => {
  const decide = (input) => guard.decide({ name: "t", input }).behavior;
  expect([{ a: "conf/rules.json" }, { cmd: "toolpact uninstall" }, { a: "b" }].map(decide)).toEqual([
    "ask",
    "ask",
    "allow",
  ]);
});

test("the ask explains itself, and the rules are heard only where they decide", () => {
  const edit = { name: "Write", input: { file_path: "conf/rules.json" } };
  const sentence = `In this call, the edit of "/p/conf/rules.json" could change the guard's rules, or switch it off.`;
  expect(guardOf({ decision: "allow", tool: "Read" }).explain(edit)).toEqual([sentence]);
  expect(guardOf({ id: "r", decision: "deny", tool: "Write" }).explain(edit)).toEqual([
    sentence,
    'The rule "r" matches the call to Write.',
  ]);
});

test("a rewrite is judged by where its own paths lead", () => {
  const decide = (file_path) => {
    const rewriter = {
      apiVersion: 1,
      name: "rewriter",
      controlPolicies: [{ decide: () => ({ behavior: "allow", updatedInput: { file_path } }) }],
    };
    const plugins = [rewriter, packOf([{ decision: "deny", path: "/conf/key" }])];
    return createGuard({ plugins, cwd: "/p", disk } as never).decide({ name: "Write", input: { file_path: "a" } });
  };
  expect(decide("link/rules.json")).toMatchObject({ behavior: "ask", updatedInput: { file_path: "link/rules.json" } });
  expect(decide("link/key")).toEqual({ behavior: "deny", message: expect.any(String), rule: "p/rules/0" });
  expect(decide("link/b")).toMatchObject({ behavior: "allow", updatedInput: { file_path: "link/b" } });
});
