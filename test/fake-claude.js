#!/usr/bin/env node
// Stands in for the Claude Code CLI. FAKE names what it does at the first prompt; it writes its pid to PID_FILE.
require("node:fs").writeFileSync(process.env.PID_FILE, String(process.pid));
const say = (line) => console.log(JSON.stringify(line));
const stream = (type, fields) => say({ type: "stream_event", event: { type, ...fields } });

function halfACall() {
  stream("message_start", { message: {} });
  stream("content_block_start", { index: 0, content_block: { type: "tool_use", id: "a", name: "Bash", input: {} } });
  stream("content_block_delta", { index: 0, delta: { type: "input_json_delta", partial_json: '{"command":"a b"}' } });
}

function wholeCall() {
  halfACall();
  stream("content_block_stop", { index: 0 });
}

let wasGivenHistory = false;

const acts = {
  crash() {
    wholeCall();
    console.error("out of memory");
    process.exit(3);
  },
  garbled: () => console.log('{"type":"stream_ev'),
  silent: () => process.on("SIGTERM", () => {}),
  stalls: halfACall,
  "api-error": () => say({ type: "result", subtype: "success", is_error: true, result: "API Error: 400 too long" }),
  "logged-out": () =>
    say({ type: "result", subtype: "success", is_error: true, result: "Not logged in · Please run /login" }),
  "no-answer": () => say({ type: "result", subtype: "success", result: "" }),
  call() {
    wholeCall();
    stream("message_stop");
  },
  "calls-of-the-variable"() {
    stream("message_start", { message: {} });
    JSON.parse(process.env.CALLS).forEach(({ id, name, input }, index) => {
      stream("content_block_start", { index, content_block: { type: "tool_use", id, name, input: {} } });
      stream("content_block_delta", {
        index,
        delta: { type: "input_json_delta", partial_json: JSON.stringify(input) },
      });
      stream("content_block_stop", { index });
    });
    stream("message_stop");
  },
  retries() {
    wholeCall();
    stream("message_start", { message: {} });
    stream("message_stop");
    say({ type: "result", subtype: "success" });
  },
  "asks-for-its-own"() {
    if (wasGivenHistory) return acts.retries();
    const request = { subtype: "can_use_tool", tool_name: "Bash", input: {} };
    process.on("SIGUSR2", () => say({ type: "control_request", request_id: "r", request }));
    acts.call();
  },
};

require("node:readline")
  .createInterface({ input: process.stdin })
  .on("line", (text) => {
    const { type, shouldQuery } = JSON.parse(text);
    wasGivenHistory ||= type === "assistant";
    if (type === "user" && shouldQuery === false) say({ type: "result", subtype: "success" });
    else if (type === "user") acts[process.env.FAKE]();
  });
