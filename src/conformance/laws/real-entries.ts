import fc from "fast-check";
import type { Entry } from "../../conversation/entry";
import { realId, timestamp, toolName } from "./real-events";

// The fields and the kinds of entry are those of Claude Code 2.1.358's transcripts.

const SESSION = {
  sessionId: "ca5e6351-007f-4a1f-81e3-22491a4cde60",
  userType: "external",
  entrypoint: "sdk-cli",
  cwd: "/repo",
  version: "2.1.358",
  gitBranch: "main",
  slug: "quiet-green-tower",
};

const agent = fc.constantFrom({ isSidechain: false }, { isSidechain: true, agentId: "a7cdeab42f0fb0942" });

const someOf = (fields: object) => fc.subarray(Object.entries(fields)).map((some) => Object.fromEntries(some));

const userFields = someOf({
  isMeta: true,
  isCompactSummary: true,
  isVisibleInTranscriptOnly: true,
  permissionMode: "plan",
  promptId: "fb545c07",
  turnCompanion: true,
  origin: { kind: "task-notification" },
});

const resultFields = someOf({
  isMeta: true,
  toolUseResult: { stdout: "", interrupted: true },
  toolDenialKind: "permission-rule",
  toolInputInvalid: true,
  interruptedByCancel: true,
  permissionDecision: { decision: "accept" },
});

const user = (content: unknown) => ({ type: "user", message: { role: "user", content } });
const assistant = (block: object) => ({
  type: "assistant",
  requestId: "req_1",
  message: { id: "msg_1", role: "assistant", content: [block], usage: { output_tokens: 1 } },
});

const ofNoCall = fc.oneof(
  fc
    .tuple(
      fc.constantFrom("go", "", "[Request interrupted by user]", "<system-reminder>x</system-reminder>"),
      userFields,
    )
    .map(([text, fields]) => ({ ...user([{ type: "text", text }]), ...fields })),
  fc.constantFrom<object>(
    user("<command-name>/compact</command-name>"),
    user([{ type: "image", source: { type: "base64", media_type: "image/png", data: "AA" } }]),
    assistant({ type: "text", text: "" }),
    assistant({ type: "thinking", thinking: "", signature: "c2ln" }),
    assistant({ type: "redacted_thinking", data: "AA" }),
    { ...assistant({ type: "text", text: "API Error: 400" }), isApiErrorMessage: true, error: "unknown" },
    { type: "system", subtype: "compact_boundary", isMeta: false, compactMetadata: { trigger: "manual" } },
    { type: "system", subtype: "stop_hook_summary", hookCount: 1, toolUseID: "b4a84a65" },
    { type: "attachment", attachment: { type: "queued_command", prompt: "and then" } },
    { type: "attachment", attachment: { type: "skill_listing" }, renderedRole: "system" },
    { type: "summary", summary: "A fix", leafUuid: "e0" },
    { type: "queue-operation", operation: "enqueue" },
    { type: "file-history-snapshot", snapshot: {} },
  ),
);

const place = fc.record({ at: fc.nat(30), timestamp, parentUuid: fc.constantFrom(null, "e0", "e1") });
const hookType = fc.constantFrom("hook_success", "hook_cancelled", "hook_blocking_error", "hook_additional_context");
const hooks = fc.array(fc.tuple(place, hookType, toolName), { maxLength: 3 });

const call = fc.record({
  agent,
  name: toolName,
  use: place,
  pre: hooks,
  result: fc.option(
    fc.tuple(place, resultFields, fc.boolean(), fc.constantFrom<unknown>("", " ok\r\n", [], "line\n".repeat(4000))),
  ),
  post: hooks,
});

/** Whole calls and other entries, scattered, with the fields that real ones have. `plan` is an entry's call and slot. */
export const realEntries: fc.Arbitrary<Entry[]> = fc
  .tuple(fc.array(call, { maxLength: 3 }), fc.array(fc.tuple(place, agent, ofNoCall), { maxLength: 6, size: "max" }))
  .map(([calls, others]) => {
    const placed = others.map(([where, whose, entry]) => ({ ...where, ...whose, ...entry }));
    calls.forEach(({ agent, name, use, pre, result, post }, index) => {
      const id = realId(index);
      const add = (slot: number, where: typeof use, entry: object) =>
        placed.push({ ...where, ...agent, ...entry, ...{ plan: [id, slot] } });
      const hook = (type: string, hookEvent: string, matcher: string) => ({
        type: "attachment",
        attachment: { type, hookEvent, hookName: `${hookEvent}:${matcher}`, toolUseID: id, content: matcher },
      });
      add(0, use, assistant({ type: "tool_use", id, name, input: {} }));
      for (const [where, type, matcher] of pre) add(1, where, hook(type, "PreToolUse", matcher));
      for (const [where, type, matcher] of post) add(3, where, hook(type, "PostToolUse", matcher));
      if (!result) return;
      const [where, fields, is_error, content] = result;
      add(2, where, { ...user([{ type: "tool_result", tool_use_id: id, content, is_error }]), ...fields });
    });
    return placed
      .sort((a, b) => a.at - b.at)
      .map((entry, index) => ({ ...SESSION, ...entry, uuid: `e${index}` }) as Entry);
  });
