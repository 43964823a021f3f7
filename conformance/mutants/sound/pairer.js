// A Pairer written from the spec, in another style than the engine: it keeps a list, and searches it.
const { isDeepStrictEqual } = require("node:util");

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

const agree = (one, other) => one === undefined || other === undefined || isDeepStrictEqual(one, other);
const mayBeSame = ({ pre }, event) => agree(pre.tool_name, event.tool_name) && agree(pre.tool_input, event.tool_input);

/** Of the calls that share an id, the one that a post is for. */
function callOf(post, calls) {
  const sameTool = calls.filter((call) => call.tool_name === post.tool_name);
  const best = [calls.filter((call) => mayBeSame(call, post)), sameTool, calls].find((found) => found.length > 0) ?? [];
  return best.find((call) => !call.post && !call.closed_by) ?? best.find((call) => !call.post) ?? best[0];
}

function track() {
  const turns = new Map();
  const released = new Set();
  const pairs = [];
  const early = [];
  const isOpen = (pair) => !pair.post && !pair.closed_by;

  function push(event) {
    if (typeof event !== "object" || event === null) return [];
    const id = event.tool_use_id;
    const inSession = (other) => other.session_id === event.session_id;
    const isSame = (other) => inSession(other) && other.tool_use_id === id;
    const last = pairs.findLast((pair) => isSame(pair.pre));
    const sharing = turns.get(last) ?? [];
    const isPre = event.hook_event_name === "PreToolUse";
    const delivered = sharing.find((pair) => isOpen(pair) && mayBeSame(pair, event));
    const latest = isPre ? (delivered ?? sharing.find((pair) => !isOpen(pair))) : callOf(event, sharing);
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
      turns.set(pair, sharing.some(isOpen) ? [...sharing, pair] : [pair]);
      const post = !last && early.find(isSame);
      return [post ? end(pair, post) : pair];
    }
    if (id && ENDS.has(event.hook_event_name)) {
      if (!latest) early.push(event);
      return latest && !latest.post ? [end(latest, event)] : [];
    }
    const closed = pairs.filter((pair) => isOpen(pair) && inSession(pair.pre) && closes(event, pair));
    return closed.map((pair) => Object.assign(pair, { closed_by: event.hook_event_name }));
  }

  const held = () => pairs.filter((pair) => !released.has(pair));

  function release({ lossless } = {}) {
    const ended = held().filter((pair) => pair.post || (pair.closed_by && !lossless));
    for (const pair of ended) released.add(pair);
    return ended;
  }

  return { push, pairs: held, release };
}

function pair(events) {
  const tracker = track();
  events.forEach(tracker.push);
  return tracker.pairs();
}

module.exports = { apiVersion: 1, name: "sound-pairer", pairer: { profiles: ["live-hooks"], pair, track } };
