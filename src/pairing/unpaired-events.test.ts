import { pairToolEvents, unpairedEvents } from "../index";

test("second deliveries, posts with no pre and other events are listed", () => {
  const pre = { hook_event_name: "PreToolUse", tool_use_id: "a", tool_name: "Bash" };
  const post = { hook_event_name: "PostToolUse", tool_use_id: "a" };
  const [request, orphan] = [{ hook_event_name: "PermissionRequest" }, { ...post, tool_use_id: "z" }];
  const events = [pre, pre, request, post, orphan];
  expect(unpairedEvents(events, pairToolEvents(events))).toEqual([pre, request, orphan]);
});
