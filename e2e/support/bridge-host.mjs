import { createBridge } from "../../dist/bridge/index.js";
import { CLAUDE, environment } from "./programs.mjs";
import { scratch } from "./project.mjs";
import { scriptedApi } from "./scripted-api.mjs";

const TOOLS = ["read", "write", "edit", "bash", "grep", "find"].map((name) => ({
  name,
  description: name,
  parameters: { type: "object", properties: {} },
}));

/** A host that runs nothing, on the real CLI: it answers each call with `answer(call)`. */
export async function idleHost(t, script, { files, version = "2.1.358", env: more, ...options } = {}) {
  const cwd = scratch(files);
  const api = await scriptedApi(typeof script === "function" ? script(cwd) : script);
  const env = environment(api, more);
  const bridge = createBridge({ host: "pi", claude: CLAUDE[version], cwd, env, silenceMs: 30_000, ...options });
  t.after(() => bridge.close().then(api.close));
  const [messages, calls] = [[], []];

  async function turn(request) {
    const events = [];
    for await (const event of bridge.turn({ systemPrompt: "Be brief.", tools: TOOLS, messages, ...request }))
      events.push(event);
    const end = events.at(-1);
    if (end.type === "done") messages.push(end.message);
    return { ...end, events, calls: end.message?.content?.filter((block) => block.type === "toolCall") ?? [] };
  }

  async function converse(prompt, answer = (call) => ({ content: `result of ${call.id}` }), request) {
    messages.push({ role: "user", content: prompt });
    for (;;) {
      const end = await turn(request);
      if (end.reason !== "toolUse") return end;
      calls.push(...end.calls);
      for (const call of end.calls.toReversed())
        messages.push({ role: "toolResult", toolCallId: call.id, ...(await answer(call)) });
    }
  }

  return { api, cwd, env, bridge, messages, calls, turn, converse };
}

/** One pixel. */
export const PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
