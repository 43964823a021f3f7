const STATUS = new Map([
  ["PostToolUse", "success"],
  ["PostToolUseFailure", "failure"],
]);

/** Two sessions may use one id. */
const keyOf = (event) => JSON.stringify([event.session_id, event.tool_use_id]);

/** @type {import("toolpact").Plugin} */
module.exports = {
  apiVersion: 1,
  name: "my-pairer",
  pairer: {
    // Claim "live-hooks" here once it handles repeated ids and closed_by. With `track`, it is held to that anyway.
    profiles: [],
    pair(events) {
      const withId = events.filter((event) => typeof event?.tool_use_id === "string" && event.tool_use_id !== "");
      const posts = new Map(
        withId.filter((event) => STATUS.has(event.hook_event_name)).map((post) => [keyOf(post), post]),
      );
      return withId
        .filter((event) => event.hook_event_name === "PreToolUse")
        .map((pre) => {
          const post = posts.get(keyOf(pre)) ?? null;
          const status = post ? STATUS.get(post.hook_event_name) : "in_progress";
          return {
            pre,
            post,
            status,
            duration_ms: post?.duration_ms ?? null,
            tool_use_id: pre.tool_use_id,
            tool_name: pre.tool_name,
          };
        });
    },
  },
};
