import "reflect-metadata";
import type { HookEvent, Pairer, Plugin, ToolPair } from "toolpact";
import { injectable } from "tsyringe";

const STATUS = new Map<unknown, ToolPair["status"]>([
  ["PostToolUse", "success"],
  ["PostToolUseFailure", "failure"],
]);

/** Two sessions may use one id. */
const keyOf = (event: HookEvent) => JSON.stringify([event.session_id, event.tool_use_id]);

/** Joins each call with its result. To wrap the default instead, ask for it with `@inject(PAIRER)`. */
@injectable()
class MyPairer implements Pairer {
  // Claim "live-hooks" here once it handles repeated ids and closed_by. With `track`, it is held to that anyway.
  readonly profiles = [];

  pair(events: readonly HookEvent[]): ToolPair[] {
    const withId = events.filter((event) => typeof event?.tool_use_id === "string" && event.tool_use_id !== "");
    const posts = new Map(
      withId.filter((event) => STATUS.has(event.hook_event_name)).map((post) => [keyOf(post), post]),
    );
    return withId
      .filter((event) => event.hook_event_name === "PreToolUse")
      .map((pre) => {
        const post = posts.get(keyOf(pre)) ?? null;
        return {
          pre,
          post,
          status: STATUS.get(post?.hook_event_name) ?? "in_progress",
          duration_ms: typeof post?.duration_ms === "number" ? post.duration_ms : null,
          tool_use_id: pre.tool_use_id as string,
          tool_name: pre.tool_name as string,
        };
      });
  }
}

export default { apiVersion: 1, name: "my-pairer", pairer: MyPairer } satisfies Plugin;
