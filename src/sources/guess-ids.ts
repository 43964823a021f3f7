import { stringifyExactly } from "../json/exact-numbers";
import { extensibleCopy, isRecord, obtain, own, setOwn } from "../json/record";
import { endsCall, startsCall } from "../pairing/call-events";
import type { HookEvent, Pairer } from "../pairing/pairer";

/** After these, a call that the agent left open gets no result, and must not take that of a later call like it. */
const ENDS_OF_TURN: readonly unknown[] = ["Stop", "SubagentStop", "UserPromptSubmit"];
const ENDS_OF_ALL_TURNS: readonly unknown[] = ["Interrupt", "SessionEnd"];

const LONGEST_KEY = 500;

/** The ids of one agent's open calls, oldest first, by the key of their tool and input. */
type OpenCalls = Map<string, string[]>;

/** Gives ids to calls that have none. A result gets the id of its agent's oldest open call with that tool and input. */
export class IdGuesser {
  private readonly sessions = new Map<unknown, Map<unknown, OpenCalls>>();
  private count = 0;

  constructor(private readonly pairer: Pairer) {}

  /** Takes the log's next event, and gives it back, as a marked copy if its id had to be guessed. */
  identify(event: HookEvent): HookEvent {
    const { session_id, hook_event_name, tool_use_id } = event;
    if (ENDS_OF_ALL_TURNS.includes(hook_event_name)) this.sessions.delete(session_id);
    if (ENDS_OF_TURN.includes(hook_event_name)) this.endTurn(event);
    if ((tool_use_id ?? "") !== "") return event;
    const id = startsCall(event) ? this.start(event) : this.end(event);
    if (id === undefined) return event;
    return Object.assign(extensibleCopy(event), { tool_use_id: id, toolpact_guessed: true });
  }

  private endTurn({ session_id, agent_id, hook_event_name }: HookEvent): void {
    if (hook_event_name === "SubagentStop" && agent_id == null) return;
    this.sessions.get(session_id)?.delete(agent_id ?? null);
  }

  private start(event: HookEvent): string | undefined {
    // A Pairer may find the id in a field of its own.
    if (this.pairer.pair([event]).length > 0) return undefined;
    this.count++;
    const id = `guess-${this.count}`;
    const decision = event.toolpact_decision;
    if (own(decision, "behavior") === "deny") return id;
    // After a rewrite, or a search that was narrowed, the result has the new input.
    const input = event.toolpact_narrowed_input ?? own(decision, "updatedInput") ?? event.tool_input;
    const agents = obtain(this.sessions, event.session_id, () => new Map());
    const open = obtain(agents, event.agent_id ?? null, () => new Map());
    obtain(open, keyOf(event.tool_name, input), () => []).push(id);
    return id;
  }

  private end(event: HookEvent): string | undefined {
    const open = this.sessions.get(event.session_id)?.get(event.agent_id ?? null);
    if (!open || !endsCall(event)) return undefined;
    const key = keyOf(event.tool_name, event.tool_input);
    const ids = open.get(key);
    if (ids?.length === 1) open.delete(key);
    return ids?.shift();
  }
}

/** What calls with the same tool and input share. An input may hold a whole file, so of a long one only a digest is kept. */
function keyOf(tool: unknown, input: unknown): string {
  const json = stringifyExactly([tool, withSortedKeys(input)]);
  if (json.length <= LONGEST_KEY) return json;
  const { hash } = require("node:crypto") as typeof import("node:crypto");
  return hash("sha256", json, "base64");
}

function withSortedKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withSortedKeys);
  if (!isRecord(value)) return value;
  const sorted = {};
  for (const key of Object.keys(value).sort()) setOwn(sorted, key, withSortedKeys(value[key]));
  return sorted;
}
