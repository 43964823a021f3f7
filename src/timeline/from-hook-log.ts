import { nonEmpty, obtain, own } from "../json/record";
import { withDenials } from "../pairing/late-denials";
import type { HookEvent, Pairer, ToolPair } from "../pairing/pairer";
import type { FileEdit } from "./model";
import { callStep, noteStep, resultStep, wordsStep, type Recorded, type Step, type Thread } from "./step";
import type { Tears } from "./tears";

/** What is known of one session's calls so far. */
interface Session {
  /** The last call with each id. */
  latest: Map<unknown, ToolPair>;
  /** The calls that could be starting a subagent just now. */
  starting: Set<ToolPair>;
}

/** A hook log's events as steps. An event that is in no pair is a note. `edits` are by the positions of the events. */
export function recordHookLog(
  log: readonly HookEvent[],
  edits: ReadonlyMap<number, FileEdit[]>,
  tears: Tears,
  pairer: Pairer,
): Recorded {
  // Numbered, because a Pairer may copy its events, and an id may be used again.
  const events = log.map((event, position): HookEvent => ({ ...event, position }));
  const pairs = withDenials(pairer.pair(events), events, (pre) => pre.position as number);
  const byPosition = new Map(
    pairs.flatMap((pair) => [pair.pre, pair.post].flatMap((event) => (event ? [[event.position, pair] as const] : []))),
  );
  const idOf = ({ pre }: ToolPair) => `call-${String(pre.position)}`;
  const positions = new Map<Step, number>();
  const threadOf = (agent?: string, startedBy?: string): Thread => ({
    steps: [],
    agent,
    startedBy,
    positions,
    isInLog: true,
  });
  const threads = new Map<string | undefined, Thread>([[undefined, threadOf()]]);
  const sessions = new Map<unknown, Session>();
  const calls = new Map<ToolPair, Step>();
  const markDenied = (pair: ToolPair) => {
    const call = calls.get(pair);
    if (call) call.marks = ["denied"];
  };
  let session = nonEmpty(events.find((event) => nonEmpty(event.session_id))?.session_id);

  const showTearsBefore = (position: number) => {
    for (const content of tears.textsBefore(position))
      threads.get(undefined)!.steps.push({ ...noteStep("torn line", content), session });
  };

  for (const [position, event] of events.entries()) {
    showTearsBefore(position);
    const pair = byPosition.get(event.position);
    // A stream names its session once, in a header.
    session = nonEmpty((pair?.pre ?? event).session_id) ?? session;
    const { latest, starting } = obtain(sessions, session, (): Session => ({
      latest: new Map(),
      starting: new Set(),
    }));
    const agent = nonEmpty((pair?.pre ?? event).agent_id);
    // The log does not say which call a subagent belongs to until that call ends; one open candidate leaves no doubt.
    const thread = obtain(threads, agent, () =>
      threadOf(agent, starting.size === 1 ? idOf([...starting][0]!) : undefined),
    );
    const add = (step: Step) => {
      thread.steps.push({ ...step, session });
      if (!tears.isSplit) positions.set(thread.steps.at(-1)!, position);
    };
    if (pair && pair.pre.position === event.position) {
      const input = event.tool_input;
      add({ ...callStep(idOf(pair), pair.tool_name, input), pair, edits: edits.get(position) });
      calls.set(pair, thread.steps.at(-1)!);
      latest.set(pair.tool_use_id, pair);
      if (own(input, "prompt") !== undefined && own(input, "url") === undefined) starting.add(pair);
    } else if (pair) {
      add(resultStep(idOf(pair), event.tool_response ?? event.error));
      starting.delete(pair);
      const started = nonEmpty(own(event.tool_response, "agentId"));
      if (started) obtain(threads, started, () => threadOf(started)).startedBy = idOf(pair);
    } else if (Array.isArray(event.tool_calls)) {
      // What the model was told of a call that has no post, such as why it was denied, is only here.
      for (const listed of event.tool_calls as unknown[]) {
        const open = latest.get(own(listed, "tool_use_id"));
        if (open) starting.delete(open);
        if (open && !open.post) {
          add(resultStep(idOf(open), own(listed, "tool_response")));
          // A post that is missing is a sign of a denial only if no torn line can have held it.
          if (!tears.mayHide(open.pre.position as number, position)) markDenied(open);
        }
        if (!open) {
          const fate = tears.mayHide(-1, position) ? "unpaired" : "rejected";
          add(noteStep(`${fate} ${String(own(listed, "tool_name"))}`, own(listed, "tool_response")));
        }
      }
    } else if (typeof event.prompt === "string" && /^UserPrompt/.test(String(event.hook_event_name))) {
      add(wordsStep("user", event.prompt));
    } else {
      if (nonEmpty(event.last_assistant_message)) add(wordsStep("assistant", event.last_assistant_message));
      const content = event.tool_name ?? event.reason ?? event.source ?? event.agent_type;
      if (content !== undefined || !event.toolpact_bookkeeping)
        add(noteStep(event.hook_event_name ?? "event", content));
    }
  }
  showTearsBefore(events.length);
  return { threads: [...threads.values()], pairs };
}
