import { nonEmpty, obtain, own } from "../json/record";
import type { HookEvent, Pairer, ToolPair } from "../pairing/pairer";
import { countedCall, type Marked, type Recorded, type Thread } from "./recording";
import type { Tears } from "./tears";

/** What is known of one session's calls so far. */
interface Session {
  /** The last call with each id. */
  latest: Map<unknown, ToolPair>;
  /** The calls that could be starting a subagent just now. */
  starting: Set<ToolPair>;
}

const message = (type: string, block: unknown): Marked => ({ type, message: { content: [block] } });

/** A hook log's events as entries. An event that is in no pair is a note. */
export function recordHookLog(log: readonly HookEvent[], tears: Tears, pairer: Pairer): Recorded {
  // Numbered, because a Pairer may copy its events, and an id may be used again.
  const events = log.map((event, position): HookEvent => ({ ...event, position }));
  const pairs = pairer.pair(events);
  const byPosition = new Map(
    pairs.flatMap((pair) => [pair.pre, pair.post].flatMap((event) => (event ? [[event.position, pair] as const] : []))),
  );
  const idOf = ({ pre }: ToolPair) => `call-${String(pre.position)}`;
  const threads = new Map<string | undefined, Thread>([[undefined, { entries: [] }]]);
  const sessions = new Map<unknown, Session>();
  const callEntries = new Map<ToolPair | undefined, Marked>();
  const markDenied = (pair: ToolPair | undefined) => {
    const entry = callEntries.get(pair);
    if (entry) entry.shownMark = "denied";
  };
  let shownSession = nonEmpty(events.find((event) => nonEmpty(event.session_id))?.session_id);

  const showTearsBefore = (position: number) => {
    for (const content of tears.textsBefore(position))
      threads.get(undefined)!.entries.push({ type: "system", subtype: "torn line", content, shownSession });
  };

  for (const [position, event] of events.entries()) {
    showTearsBefore(position);
    const pair = byPosition.get(event.position);
    // A stream names its session once, in a header.
    shownSession = nonEmpty((pair?.pre ?? event).session_id) ?? shownSession;
    const { latest, starting } = obtain(sessions, shownSession, (): Session => ({
      latest: new Map(),
      starting: new Set(),
    }));
    for (const id of deniedIds(event)) markDenied(latest.get(id));
    const agent = nonEmpty((pair?.pre ?? event).agent_id);
    // The log does not say which call a subagent belongs to until that call ends; one open candidate leaves no doubt.
    const thread = obtain(threads, agent, () => ({
      entries: [],
      agent,
      startedBy: starting.size === 1 ? idOf([...starting][0]!) : undefined,
    }));
    const add = (entry: Marked) => thread.entries.push({ ...entry, shownSession });
    const result = (of: ToolPair, content: unknown) =>
      message("user", { type: "tool_result", tool_use_id: idOf(of), content });
    if (pair && pair.pre.position === event.position) {
      const input = event.tool_input;
      add(message("assistant", { type: "tool_use", id: idOf(pair), name: pair.tool_name, input, pair }));
      callEntries.set(pair, thread.entries.at(-1)!);
      latest.set(pair.tool_use_id, pair);
      if (own(input, "prompt") !== undefined && own(input, "url") === undefined) starting.add(pair);
    } else if (pair) {
      add(result(pair, event.tool_response ?? event.error));
      starting.delete(pair);
      const started = nonEmpty(own(event.tool_response, "agentId"));
      if (started) obtain(threads, started, () => ({ entries: [], agent: started })).startedBy = idOf(pair);
    } else if (Array.isArray(event.tool_calls)) {
      // What the model was told of a call that has no post, such as why it was denied, is only here.
      for (const listed of event.tool_calls as unknown[]) {
        const open = latest.get(own(listed, "tool_use_id"));
        if (open) starting.delete(open);
        if (open && !open.post) {
          add(result(open, own(listed, "tool_response")));
          // A post that is missing is a sign of a denial only if no torn line can have held it.
          if (!tears.mayHide(open.pre.position as number, position)) markDenied(open);
        }
        if (!open)
          add({
            type: "system",
            subtype: `${tears.mayHide(-1, position) ? "unpaired" : "rejected"} ${String(own(listed, "tool_name"))}`,
            content: own(listed, "tool_response"),
          });
      }
    } else if (typeof event.prompt === "string" && /^UserPrompt/.test(String(event.hook_event_name))) {
      add(message("user", { type: "text", text: event.prompt }));
    } else {
      if (nonEmpty(event.last_assistant_message))
        add(message("assistant", { type: "text", text: event.last_assistant_message }));
      const subtype = event.hook_event_name ?? "event";
      const content = event.tool_name ?? event.reason ?? event.source ?? event.agent_type;
      if (content !== undefined || !isBookkeeping(event)) add({ type: "system", subtype, content });
    }
  }
  showTearsBefore(events.length);
  return { threads: [...threads.values()], calls: pairs.map(countedCall) };
}

/** The calls that an event reports as denied: a hook's event names one, and the last line of a stream lists them. */
function deniedIds({ hook_event_name, tool_use_id, permission_denials }: HookEvent): unknown[] {
  if (hook_event_name === "PermissionDenied") return [tool_use_id];
  return Array.isArray(permission_denials) ? permission_denials.map((denial) => own(denial, "tool_use_id")) : [];
}

/** A stream has many lines, such as each piece of a reply, that keep their own kind because no hook event is like them. */
function isBookkeeping({ hook_event_name }: HookEvent): boolean {
  return /^[a-z]/.test(String(hook_event_name ?? ""));
}
