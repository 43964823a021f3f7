// Calls that once ran in silence, each through the command that judges it. The answers are model-labelled.
import { readFileSync, realpathSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { scratch, toolpact } from "./run-cli";
import { cases } from "./unguarded.json";

const EVENTS = {
  "claude-code": { hook_event_name: "PreToolUse" },
  codex: { hook_event_name: "PreToolUse", turn_id: "t" },
  "gemini-cli": { hook_event_name: "BeforeTool" },
};

const RIGHT = {
  deny: ["deny"],
  allow: ["allow"],
  stopped: ["deny", "ask"],
  notStopped: ["allow", undefined],
  notAllowed: ["deny", "ask", undefined],
};

function decisionOf({ via, policy, event, ...written }) {
  const project = join(
    realpathSync(scratch({ "project/.git/HEAD": "", "project/secrets/key.txt": "", "project/src/a.ts": "" })),
    "project",
  );
  const { tool_name, input, cwd = project } = JSON.parse(JSON.stringify(written).replaceAll("/project", project));
  const policies = [policy].flat().flatMap((one) => {
    if (typeof one === "string") return ["--policy", one];
    writeFileSync(join(project, "policy.json"), JSON.stringify(one));
    return ["--policy", join(project, "policy.json")];
  });
  const [command, from] = via.split(" ");
  const args = [command, "--from", from, ...policies];
  const run = (line, ...more) => toolpact([...args, ...more], { cwd: project, input: JSON.stringify(line) });
  if (command === "decide") return run({ tool_name, input, cwd }).json[0];

  const log = join(project, "../log.jsonl");
  const line = {
    ...EVENTS[from],
    ...(event && { hook_event_name: event }),
    tool_name,
    tool_input: input,
    cwd: resolve(cwd),
  };
  expect(run(line, "--log", log).stderr).toBe("");
  return JSON.parse(readFileSync(log, "utf8")).toolpact_decision;
}

test.each(cases)("$what: $right", (one) => {
  const decision = decisionOf(one);
  expect(decision?.rule).not.toBe("hook-failed");
  expect(RIGHT[one.right]).toContain(decision?.behavior);
});
