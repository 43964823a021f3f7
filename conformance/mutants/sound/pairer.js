// A Pairer written from the spec, in another style than the engine: it keeps a list, and searches it.
const ENDS = new Map([
  ["PostToolUse", "success"],
  ["PostToolUseFailure", "failure"],
]);

function closes(event, { pre }) {
  switch (event.hook_event_name) {
    case "PostToolBatch":
      return Array.isArray(event.tool_calls) && event.tool_calls.some((call) => call?.tool_use_id === pre.tool_use_id);
    case "Stop":
    case "SubagentStop":
      return event.agent_id === pre.agent_id;
    default:
      return ["Interrupt", "SessionEnd"].includes(event.hook_event_name);
  }
}

function end(pair, post) {
  return Object.assign(pair, {
    post,
    status: ENDS.get(post.hook_event_name),
    duration_ms: post.duration_ms ?? null,
    closed_by: null,
  });
}

function track() {
  const pairs = [];
  const early = [];
  const isOpen = (pair) => !pair.post && !pair.closed_by;

  function push(event) {
    if (typeof event !== "object" || event === null) return [];
    const id = event.tool_use_id;
    const inSession = (other) => other.session_id === event.session_id;
    const isSame = (other) => inSession(other) && other.tool_use_id === id;
    const latest = pairs.findLast((pair) => isSame(pair.pre));
    if (id && event.hook_event_name === "PreToolUse") {
      if (latest && isOpen(latest)) return [];
      const pair = {
        pre: event,
        post: null,
        status: "in_progress",
        duration_ms: null,
        tool_use_id: id,
        tool_name: event.tool_name,
      };
      pairs.push(pair);
      const post = !latest && early.find(isSame);
      return [post ? end(pair, post) : pair];
    }
    if (id && ENDS.has(event.hook_event_name)) {
      if (!latest) early.push(event);
      return latest && !latest.post ? [end(latest, event)] : [];
    }
    const closed = pairs.filter((pair) => isOpen(pair) && inSession(pair.pre) && closes(event, pair));
    return closed.map((pair) => Object.assign(pair, { closed_by: event.hook_event_name }));
  }

  return { push, pairs: () => pairs };
}

function pair(events) {
  const tracker = track();
  events.forEach(tracker.push);
  return tracker.pairs();
}

module.exports = { apiVersion: 1, name: "sound-pairer", pairer: { profiles: ["live-hooks"], pair, track } };
