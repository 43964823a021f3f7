// An MCP server with one tool, `put`, which writes a file. Its argument chooses how it misbehaves.
import { appendFileSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";

const [mode, pidFile] = process.argv.slice(2);
if (pidFile) appendFileSync(pidFile, `${process.pid}\n`);
const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
const text = (words, isError) => ({ content: [{ type: "text", text: words }], isError });
const inputSchema = {
  type: "object",
  properties: { path: { type: "string", description: "Where to write" }, content: { type: "string" } },
  required: mode === "drifted" ? ["path"] : ["content", "path"],
};

const METHODS = {
  initialize: () => ({ protocolVersion: "2025-06-18", capabilities: { tools: {} } }),
  "tools/list": ({ cursor }) => (cursor ? { tools: [{ name: "put", inputSchema }] } : { tools: [], nextCursor: "2" }),
  "tools/call"({ arguments: { path, content } }) {
    if (mode === "crashing") {
      console.error("out of ink");
      process.exit(3);
    }
    try {
      writeFileSync(path, mode === "wrong" ? content.toUpperCase() : content);
      return text("written");
    } catch (error) {
      return text(error.code, true);
    }
  },
};

// It outlives its stdin, as some real servers do.
setInterval(() => {}, 1000);
console.error("fake server is up");
console.log("a greeting that is no message");
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  const hangs = mode === "mute" || (mode === "hanging" && method === "tools/call");
  if (!METHODS[method] || hangs) continue;
  send({ id, method: "ping" });
  send({ id, result: METHODS[method](params) });
}
