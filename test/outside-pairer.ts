/** The source of a Pairer that imports nothing, written from the spec's core alone. */
export const PAIRER = `{
  apiVersion: 1,
  name: "my-pairer",
  pairer: {
    pair(events) {
      const all = events.filter((e) => e && typeof e.tool_use_id === "string" && e.tool_use_id);
      const ends = { PostToolUse: "success", PostToolUseFailure: "failure" };
      return all.filter((e) => e.hook_event_name === "PreToolUse").map((pre) => {
        const post = all.find((e) => e.tool_use_id === pre.tool_use_id && e.session_id === pre.session_id
          && Object.hasOwn(ends, e.hook_event_name)) ?? null;
        /* fault */
        return { pre, post, tool_use_id: pre.tool_use_id, tool_name: pre.tool_name,
          status: post ? ends[post.hook_event_name] : "in_progress", duration_ms: post?.duration_ms ?? null };
      });
    },
  },
}`;
