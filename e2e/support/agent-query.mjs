import { query } from "@anthropic-ai/claude-agent-sdk";
import { withToolpact } from "../../dist/adapters/claude-agent-sdk/index.js";
import { CLAUDE, environment } from "./programs.mjs";

/** One prompt through the real Claude Agent SDK, with toolpact put in. It gives the pairs that were reported. */
export async function agentQuery(api, options, setup) {
  const pairs = [];
  const isolated = {
    pathToClaudeCodeExecutable: CLAUDE["2.1.358"],
    env: environment(api),
    settingSources: [],
    permissionMode: "default",
    ...options,
  };
  const onPair = (pair) => pairs.push(pair);
  for await (const message of query({ prompt: "go", options: withToolpact(isolated, { ...setup, onPair }) }))
    if (message.type === "result" && message.is_error) throw new Error(JSON.stringify(message));
  return pairs;
}
