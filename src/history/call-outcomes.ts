import { obtain, own } from "../json/record";
import type { HookEvent } from "../pairing/pairer";
import type { ResultOutcome, ResultPart } from "./entry-reading";
import { outcomeOf } from "./read-history";
import { Outcome } from "./view";

/** Where two entries tell of one call, the outcome that is later in this list counts. */
const PRECEDENCE: readonly unknown[] = ["unreported", "success", "failure", "denied"] satisfies ResultOutcome[];

/** How a result says that its call ended. It is a success only if the format says so. */
export function resultOutcome(part: ResultPart): ResultOutcome {
  const kind = outcomeOf(part);
  // A repair flags the result that it makes up as an error, so that the model does not count on the call.
  if (kind === Outcome.Placeholder) return "unreported";
  if (kind === Outcome.Error) return part.outcome === "denied" ? "denied" : "failure";
  // SDKs store an MCP server's answer whole, as the output of a call that went well, even if it reports an error.
  if (own(part.content, "isError") === true) return "failure";
  return part.outcome ?? (part.isError === false ? "success" : "unreported");
}

/** Makes a post say an outcome. Claude Code's events have no kind for two of them, so a field tells those. */
export function setOutcome(post: HookEvent, outcome: ResultOutcome): void {
  post.hook_event_name = outcome === "failure" || outcome === "denied" ? "PostToolUseFailure" : "PostToolUse";
  if (outcome === "unreported" || outcome === "denied") post.toolpact_outcome = outcome;
  else if (post.toolpact_outcome) delete post.toolpact_outcome;
}

function outcomeOfPost({ hook_event_name, toolpact_outcome }: HookEvent): unknown {
  return toolpact_outcome ?? (hook_event_name === "PostToolUse" ? "success" : "failure");
}

/** The outcomes that a history tells apart from their results, before them or after. */
export class SeparateOutcomes {
  private readonly byId = new Map<unknown, { outcome: ResultOutcome; eventsBefore: number }[]>();

  add(part: ResultPart, eventsBefore: number): void {
    obtain(this.byId, part.id, () => []).push({ outcome: resultOutcome(part), eventsBefore });
  }

  /** Corrects the posts. An id may be used again, so an outcome belongs to the last call before it that has its id. */
  applyTo(events: readonly HookEvent[]): void {
    if (this.byId.size === 0) return;
    const posts = new Map<unknown, HookEvent>();
    for (let index = events.length - 1; index >= 0; index--) {
      const event = events[index]!;
      const id = event.tool_use_id;
      const told = this.byId.get(id);
      if (!told) continue;
      if (event.hook_event_name !== "PreToolUse") {
        posts.set(id, event);
        continue;
      }
      while (told.length > 0 && told.at(-1)!.eventsBefore > index) correct(posts.get(id), told.pop()!.outcome);
    }
    // What is left was told before the first call with its id was written.
    for (const [id, told] of this.byId) for (const { outcome } of told) correct(posts.get(id), outcome);
  }
}

function correct(post: HookEvent | undefined, outcome: ResultOutcome): void {
  if (post && PRECEDENCE.indexOf(outcome) > PRECEDENCE.indexOf(outcomeOfPost(post))) setOutcome(post, outcome);
}
