// An MCP server with one tool, `put`, which writes a file. Its argument chooses how it behaves.
import { appendFileSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";

const [mode, logFile] = process.argv.slice(2);
if (logFile) appendFileSync(logFile, `${process.pid}\n`);
const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
const text = (words, isError) => ({ content: [{ type: "text", text: words }], isError });
const inputSchema = {
  type: "object",
  properties: { path: { type: "string", description: "Where to write" }, content: { type: "string" } },
  required: mode === "drifted" ? ["path"] : ["content", "path"],
};

const REVISION = "2026-07-28";
const capabilities = { tools: {} };
const GREETINGS = {
  legacy: {
    initialize: () => ({ protocolVersion: "2025-06-18", capabilities, serverInfo: { name: "fake", version: "1" } }),
  },
  modern: { "server/discover": () => ({ supportedVersions: [REVISION], capabilities }) },
};

const METHODS = {
  ...GREETINGS[mode === "modern" ? "modern" : "legacy"],
  "tools/list": ({ cursor } = {}) =>
    cursor === "" ? { tools: [{ name: "put", inputSchema }] } : { tools: [], nextCursor: "" },
  "tools/call"({ arguments: { path, content } }) {
    if (mode === "crashing") {
      console.error("out of ink");
      process.exit(3);
    }
    if (mode === "structured") return { content: [], structuredContent: { said: `wrote "${path}"`, bytes: 0 } };
    try {
      writeFileSync(path, mode === "wrong" ? content.toUpperCase() : content);
      return text("written");
    } catch (error) {
      return text(error.code, true);
    }
  },
};

function answer({ id, method, params }) {
  if (!METHODS[method]) {
    if (mode === "strict") process.exit(1);
    if (mode !== "silent") send({ id, error: { code: -32601, message: "Method not found" } });
  } else if (mode === "refusing" && method === "tools/call") {
    send({ id, error: { code: -32603, message: "no ink" } });
  } else if (mode !== "modern") {
    // A server numbers its own requests, so one may have the id that the client awaits.
    send({ id, method: "ping" });
    send({ id, result: METHODS[method](params) });
  } else if (params?._meta?.["io.modelcontextprotocol/protocolVersion"] === REVISION) {
    send({ id, result: { resultType: "complete", ttlMs: 0, cacheScope: "private", ...METHODS[method](params) } });
  } else {
    send({ id, error: { code: -32602, message: "the request names no revision" } });
  }
}

function tidyUp(cause) {
  setTimeout(() => {
    appendFileSync(logFile, `tidied after ${cause}\n`);
    process.exit();
  }, 50);
}

// These outlive their stdin, as some real servers do, and the one that hangs outlives SIGTERM too.
if (mode === "lingering" || mode === "hanging") {
  setInterval(() => {}, 1000);
  process.on("SIGTERM", () => mode === "lingering" && tidyUp("SIGTERM"));
}
console.error("fake server is up");
console.log("a greeting that is no message");
for await (const line of createInterface({ input: process.stdin })) {
  const message = JSON.parse(line);
  const hangs = mode === "mute" || (mode === "hanging" && message.method === "tools/call");
  if (message.method !== undefined && message.id !== undefined && !hangs) answer(message);
}
if (mode === "tidy") tidyUp("the end of its input");
