import fc from "fast-check";
import type { HookEvent } from "../../pairing/pairer";

// The fields are those of Claude Code 2.1.358's hook events. The timestamp is the one that a hook log adds.

/** Ids as long as real ones, which differ only in their middle. */
export const realId = (index: number) => `toolu_01A09q90qw${index}lq917835lq9`;

/** Times that are days apart and out of order. */
export const timestamp = fc.nat(5000).map((minutes) => new Date(Date.UTC(2026, 0, 1, 0, minutes)).toISOString());

export const toolName = fc.constantFrom(
  ...["Bash", "Read", "Edit", "Write", "Grep", "Agent", "Task", "TodoWrite", "Skill", "AskUserQuestion"],
  "mcp__github__create_issue",
);

const common = fc.record({
  session_id: fc.constant("a384e7c7-3f2c-4443-8c4a-1df9edf71ee0"),
  transcript_path: fc.constant("/home/user/.claude/projects/repo/a384e7c7.jsonl"),
  cwd: fc.constantFrom("/repo", "/repo/src"),
  prompt_id: fc.constantFrom("0a9cd23f", "ac947abc"),
  permission_mode: fc.constantFrom("default", "plan", "acceptEdits", "bypassPermissions"),
  effort: fc.constant({ level: "medium" }),
  timestamp,
});

const ofBothEvents = fc.record(
  {
    tool_name: toolName,
    tool_input: fc.constantFrom(
      {},
      { command: " ls\r\n" },
      { command: "npm start", run_in_background: true },
      { title: "é😀", token: "not-a-secret", labels: [null] },
    ),
    mcp_server: fc.constant({ name: "github", source: "sdk" }),
  },
  { requiredKeys: ["tool_name", "tool_input"] },
);

const ending = fc.oneof(
  fc.record({
    hook_event_name: fc.constant("PostToolUse"),
    tool_response: fc.constantFrom<unknown>(
      "",
      null,
      "Error: none found",
      [{ type: "text", text: "line\n".repeat(4000) }],
      { stdout: "", stderr: "warning", interrupted: true },
      { status: "async_launched", isAsync: true },
      { success: false },
    ),
  }),
  fc.record({
    hook_event_name: fc.constant("PostToolUseFailure"),
    error: fc.constantFrom("", "Exit code 1"),
    is_interrupt: fc.boolean(),
  }),
);

const place = fc.nat(20);

const call = fc.record({
  shared: ofBothEvents,
  agent: fc.constantFrom({}, { agent_id: "a98cdb3d1d761df66", agent_type: "general-purpose" }),
  pre: fc.tuple(place, common),
  post: fc.option(fc.tuple(place, common, ending, fc.nat(4_000_000))),
});

/** Events that neither end a call nor show that it will get no post. */
const bystander = fc.constantFrom(
  { hook_event_name: "UserPromptSubmit", prompt: "go on" },
  { hook_event_name: "SessionStart", source: "compact" },
  { hook_event_name: "PreCompact", trigger: "auto" },
  { hook_event_name: "Notification", message: "Claude is waiting" },
  { hook_event_name: "SubagentStart", agent_id: "a98cdb3d1d761df66", agent_type: "general-purpose" },
  { hook_event_name: "PermissionRequest", tool_name: "Bash", tool_input: {} },
);

/** One session's calls, with distinct ids and all the fields that real events have. */
export const realFeed: fc.Arbitrary<HookEvent[]> = fc
  .tuple(fc.array(call, { minLength: 1, maxLength: 5 }), fc.array(fc.tuple(place, common, bystander), { maxLength: 3 }))
  .map(([calls, others]) => {
    const placed: { at: number; event: object }[] = others.map(([at, base, own]) => ({
      at,
      event: { ...base, ...own },
    }));
    calls.forEach(({ shared, agent, pre, post }, index) => {
      const ofCall = { ...shared, ...agent, tool_use_id: realId(index) };
      placed.push({ at: pre[0], event: { ...pre[1], ...ofCall, hook_event_name: "PreToolUse" } });
      if (!post) return;
      const [at, base, end, duration_ms] = post;
      placed.push({ at, event: { ...base, ...ofCall, ...end, duration_ms } });
    });
    return placed.sort((a, b) => a.at - b.at).map(({ event }) => event as HookEvent);
  });
