import assert from "node:assert";
import { join } from "node:path";
import { parseStreamingJson } from "@mariozechner/pi-ai";
import { createEventBridge } from "../dist/bridge/index.js";
import { buildToolContext, createToolpact, pairToolEvents, repairHistory, splitMessageBlocks } from "../dist/index.js";
import { collect } from "./collect.mjs";
import { HISTORY_FORMATS } from "./histories.mjs";
import { compared, WORK } from "./limits.mjs";
import { node } from "./node-process.mjs";
import { medians, ms } from "./timing.mjs";

export { policies } from "./policies.mjs";
export { turns } from "./turns.mjs";

const { transformMessages } = await import(
  new URL("./providers/transform-messages.js", import.meta.resolve("@mariozechner/pi-ai"))
);
const text = (words) => ({ type: "text", text: words });
/** As a caller's data would be: parsed, not built. */
const parsed = (values) => values.map((value) => JSON.parse(JSON.stringify(value)));

/** The same 100,000 pi messages go to both: two calls a turn, and 2.5% of the results missing. */
function besidePi() {
  const model = { id: "m", provider: "anthropic", api: "anthropic-messages", input: ["text", "image"] };
  const built = [];
  for (let turn = 0; built.length < 100_000; turn++) {
    const calls = ["a", "b"].map((name) => ({
      type: "toolCall",
      id: `toolu_${name}${turn}`,
      name: "read",
      arguments: { path: `src/${name}${turn}.ts` },
    }));
    built.push({ role: "user", content: `Step ${turn}`, timestamp: turn });
    built.push({
      role: "assistant",
      content: [text("Reading."), ...calls],
      provider: model.provider,
      api: model.api,
      model: model.id,
      stopReason: "toolUse",
      timestamp: turn,
    });
    for (const { id } of calls.slice(turn % 20 === 7 ? 1 : 0))
      built.push({
        role: "toolResult",
        toolCallId: id,
        toolName: "read",
        content: [text("export const a = 1;")],
        isError: false,
        timestamp: turn,
      });
  }
  const messages = parsed(built);
  assert.equal(repairHistory(messages).messages.length, transformMessages(messages, model).length);
  const times = medians(5, [() => repairHistory(messages), () => transformMessages(messages, model)], collect);
  return compared(WORK.repairBesidePi, "pi", ...times);
}

/** Each format has a process of its own, as it would in a program. The ratio is that of the slower of its two histories. */
function besideStringify(format) {
  const { stdout } = node([join(import.meta.dirname, "real-size-repair.mjs"), format], { output: "pipe" });
  const { stringify, valid, damaged } = JSON.parse(stdout);
  return compared(WORK.repairHistory, `${format}, sound in ${ms(valid)}`, Math.max(valid, damaged), stringify);
}

export function repair() {
  return [...HISTORY_FORMATS.map(besideStringify), besidePi()];
}

function conversation(count) {
  const [entries, events] = [[], []];
  for (let turn = 0; entries.length < count; turn++) {
    const ids = [`toolu_a${turn}`, `toolu_b${turn}`];
    const add = (entry) =>
      entries.push({ uuid: `00000000-0000-4000-8000-${String(entries.length).padStart(12, "0")}`, ...entry });
    add({
      type: "assistant",
      message: { id: `msg_${turn}`, content: ids.map((id) => ({ type: "tool_use", id, name: "Read", input: {} })) },
    });
    for (const id of ids.toReversed()) {
      add({ type: "attachment", attachment: { type: "hook_success", hookEvent: "PreToolUse", toolUseID: id } });
      add({ type: "progress", parentToolUseID: id, data: { type: "bash_progress" } });
      add({ type: "user", message: { content: [{ type: "tool_result", tool_use_id: id }] } });
    }
  }
  for (let call = 0; events.length < count; call++) {
    for (const hook_event_name of ["PreToolUse", "PostToolUse"])
      events.push({ hook_event_name, session_id: "s", tool_use_id: `toolu_${call}`, tool_name: "Read" });
  }
  const unsplit = parsed(entries);
  return { unsplit, split: splitMessageBlocks(unsplit), events: parsed(events) };
}

export function scaling() {
  const { reorderer } = createToolpact();
  const [large, small] = [conversation(1e6), conversation(1e5)];
  const works = {
    Split: ({ unsplit }) => splitMessageBlocks(unsplit),
    Reorder: ({ split }) => reorderer.reorder(split),
    Context: ({ split }) => buildToolContext(split),
    Pair: ({ events }) => pairToolEvents(events),
  };
  return Object.entries(works).map(([name, work]) =>
    compared(WORK.growth, `${name}, 1,000,000 entries`, ...medians(3, [() => work(large), () => work(small)], collect)),
  );
}

export function events() {
  const mapping = createToolpact().mapping("pi");
  const deltasOf = (bytes) =>
    JSON.stringify({ file_path: "/a.js", content: 'const a = "b";\n'.repeat(bytes / 18) }).match(/.{1,20}/g);
  const line = (event) => JSON.stringify({ type: "stream_event", event: { index: 0, ...event } });
  const bridged = (bytes) => {
    const lines = [
      line({ type: "content_block_start", content_block: { type: "tool_use", id: "a", name: "Write" } }),
      ...deltasOf(bytes).map((partial_json) =>
        line({ type: "content_block_delta", delta: { type: "input_json_delta", partial_json } }),
      ),
    ];
    return () => {
      const bridge = createEventBridge(mapping);
      for (const one of lines) bridge.push(one);
      assert.equal(bridge.push(line({ type: "content_block_stop" }))[0].toolCall.arguments.path, "/a.js");
    };
  };
  const [small, medium, large] = medians(7, [1e5, 1e6, 1e7].map(bridged), collect);
  const [theirs] = medians(1, [
    () =>
      deltasOf(1e5).reduce((soFar, delta) => {
        parseStreamingJson(soFar + delta);
        return soFar + delta;
      }, ""),
  ]);
  return [
    compared(WORK.bridge, "20-byte deltas", small, theirs),
    compared(WORK.growth, "Event bridge, 10 MB", large, medium),
  ];
}
