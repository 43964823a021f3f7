/**
 * Drives the Claude Code CLI as a model: it proposes tool calls, and a host runs them.
 *
 * @module toolpact/bridge
 */
export { MCP_PREFIX } from "../conversation/mcp-name";
export { handleControlRequest, TOOL_EXECUTION_DENIED_MESSAGE, type LineSink } from "./control-protocol";
