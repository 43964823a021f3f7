import { MCP_PREFIX, MCP_SEPARATOR } from "../../conversation/mcp-name";
import type { InnerCall, InnerCallReader } from "../../history/history-format";
import { sameJson } from "../../json/difference";
import { isRecord, listOf, nonEmpty, own, type JsonObject } from "../../json/record";
import { endingInReport } from "./outcomes";

// In code mode the model calls `exec` with JavaScript. Hooks fire for the calls that the script makes, and not for `exec`.
// Most of those leave an event, but not one that was denied, and older versions store few events. So both are read.

/** How the id starts of a call that a script has made. */
const INNER_ID = "exec-";

/** A command may end, and so be reported, while a later script runs. It is looked for in this many. */
const SCRIPTS_SEARCHED = 50;

const SHELL_TOOLS = ["exec_command", "shell", "shell_command", "local_shell"];

/** The option after which a shell takes its script. */
const SCRIPT_OPTION = /^(-l?c|-Command|\/c)$/;

interface Script {
  calls: InnerCall[];
  /** Those of its calls that an event has told of. */
  reported: Set<InnerCall>;
}

/** Reads the calls of a rollout as Codex's hook gets them. */
export function innerCallReader(): InnerCallReader {
  const fullNames = new Map<string, string>();
  const scripts = new Map<string, Script>();
  const recent: Script[] = [];
  const eventIds = new Set<string>();

  function addScript(id: unknown, source: string): void {
    const { callsInScript } = require("./script-calls") as typeof import("./script-calls");
    const script = { calls: callsInScript(source), reported: new Set<InnerCall>() };
    scripts.set(keyOf(id, source), script);
    recent.unshift(script);
    recent.splice(SCRIPTS_SEARCHED);
  }

  /** An event confirms a call that was spelt out, or else gives one that was computed, or else is a further call. */
  function addReported(call: InnerCall): void {
    for (const { calls, reported } of recent) {
      const same = calls.find((one) => !one.unknown && !reported.has(one) && isSameCall(one, call));
      if (!same) continue;
      same.ending = call.ending;
      return void reported.add(same);
    }
    const computes = (one: InnerCall) => one.unknown !== undefined && one.name === call.name;
    const script = recent[0];
    if (!script) return;
    const place = script.calls.findIndex(computes);
    if (place < 0) script.calls.push(call);
    else script.calls[place] = call;
    script.reported.add(call);
  }

  return {
    add(line) {
      const item = isRecord(line.payload) ? line.payload : line;
      const { type, call_id, name, input } = item;
      const fullName = mcpNameOf(item);
      if (fullName) fullNames.set(keyOf(call_id, name), fullName);
      else if (type === "custom_tool_call" && name === "exec" && typeof input === "string") addScript(call_id, input);
      if (line.type !== "event_msg") return;
      const report = type === "item_completed" && isRecord(item.item) ? item.item : item;
      const id = nonEmpty(report.call_id ?? report.id);
      if (!id?.startsWith(INNER_ID) || eventIds.has(id)) return;
      const call = callInReport(report);
      if (!call) return;
      eventIds.add(id);
      addReported({ ...call, ending: endingInReport(report) });
    },
    callsIn({ id, name, input, cwd }) {
      const script = name === "exec" ? scripts.get(keyOf(id, own(input, "input"))) : undefined;
      if (script?.calls.length === 0) return [{ name, input, firesNoHook: true }];
      // Where every call has an event, those tell the order in which they ran.
      const ran = script && script.reported.size === script.calls.length ? [...script.reported] : script?.calls;
      const calls = ran ?? [{ name: fullNames.get(keyOf(id, name)) ?? name, input }];
      return calls.map((call) => (call.unknown ? call : asHookGetsIt(call, cwd)));
    },
  };
}

/** Some providers use an id for several calls. */
function keyOf(id: unknown, content: unknown): string {
  return JSON.stringify([id, content]);
}

/** The whole name of the MCP tool that an item calls in a namespace. */
export function mcpNameOf({ namespace, name }: JsonObject): string | undefined {
  const isMcp = typeof namespace === "string" && namespace.startsWith(MCP_PREFIX) && typeof name === "string";
  return isMcp ? joinName(namespace, name) : undefined;
}

/** Some versions end a namespace with the separator. */
function joinName(namespace: string, tool: string): string {
  return namespace + (namespace.endsWith(MCP_SEPARATOR) ? "" : MCP_SEPARATOR) + tool;
}

function asHookGetsIt(call: InnerCall, cwd: string | undefined): InnerCall {
  const { name, input } = call;
  if (!isRecord(input)) return call;
  if (name === "write_stdin") {
    // With nothing to type, it only fetches more output.
    const isPoll = (input.chars ?? "") === "";
    return isPoll ? { ...call, firesNoHook: true } : { ...call, unknown: "typing into a process fires no hook" };
  }
  if (!SHELL_TOOLS.includes(name)) return call;

  // The mapping refuses a patch in a command, which Claude's shell could not run. The hook judges its edits.
  const words = [input.cmd ?? input.command].flat();
  const last = String(words.at(-1));
  const folder = call.cwd ?? workingFolder(nonEmpty(input.workdir), cwd);
  if (words.length === 2 && /^apply_?patch$/.test(String(words[0])))
    return { name: "apply_patch", input: { input: last }, cwd: folder };
  const isScript = words.length === 1 || SCRIPT_OPTION.test(String(words.at(-2)));
  return isScript && /\bapply_?patch\s*<</.test(last) ? { name: "Bash", input: { command: last }, cwd: folder } : call;
}

function workingFolder(workdir: string | undefined, cwd: string | undefined): string | undefined {
  return workdir && cwd && !/^([a-z]:)?[\\/]/i.test(workdir) ? `${cwd}/${workdir}` : workdir;
}

function callInReport(report: JsonObject): InnerCall | undefined {
  switch (report.type) {
    case "CommandExecution":
    case "exec_command_end":
      return commandCall(report);
    case "FileChange":
    case "patch_apply_end":
      return patchCall(report.changes);
    case "McpToolCall":
      return mcpCall(report);
    case "mcp_tool_call_end":
      return isRecord(report.invocation) ? mcpCall(report.invocation) : undefined;
    default:
      return undefined;
  }
}

/** An event has the shell that Codex put around the command, which the hook does not see. */
function commandCall({ command, cwd }: JsonObject): InnerCall | undefined {
  const words = listOf(command);
  if (!Array.isArray(command) || words.length === 0) return undefined;
  const folder = folderOf(nonEmpty(cwd));
  if (!SCRIPT_OPTION.test(String(words.at(-2)))) return { name: "shell", input: { command }, cwd: folder };
  return { name: "exec_command", input: { cmd: words.at(-1) }, cwd: folder };
}

function folderOf(cwd: string | undefined): string | undefined {
  if (!cwd?.startsWith("file://")) return cwd;
  const path = cwd.replace(/^file:\/\/(\/(?=[a-z]:))?/i, "");
  try {
    return decodeURIComponent(path);
  } catch {
    // A percent sign that starts no escape stands for itself.
    return path;
  }
}

function mcpCall({ server, tool, arguments: input }: JsonObject): InnerCall | undefined {
  if (typeof server !== "string" || typeof tool !== "string") return undefined;
  return { name: joinName(MCP_PREFIX + server, tool).replace(/\W/g, "_"), input: input ?? {} };
}

/** The patch that makes an event's changes. */
function patchCall(changes: unknown): InnerCall | undefined {
  if (!isRecord(changes) || Object.keys(changes).length === 0) return undefined;
  const linesOf = (text: unknown) => nonEmpty(text)?.replace(/\n$/, "").split("\n") ?? [];
  const lines = Object.entries(changes).flatMap(([path, change]) => {
    const type = own(change, "type");
    if (type === "delete") return [`*** Delete File: ${path}`];
    if (type === "add") return [`*** Add File: ${path}`, ...linesOf(own(change, "content")).map((line) => `+${line}`)];
    const target = nonEmpty(own(change, "move_path"));
    const hunks = linesOf(own(change, "unified_diff"))
      .filter((line) => /^[-+ @]/.test(line))
      .map((line) => (line.startsWith("@@") ? "@@" : line));
    return [`*** Update File: ${path}`, ...(target ? [`*** Move to: ${target}`] : []), ...hunks];
  });
  return { name: "apply_patch", input: { input: ["*** Begin Patch", ...lines, "*** End Patch"].join("\n") } };
}

function isSameCall(written: InnerCall, reported: InnerCall): boolean {
  if (written.name !== reported.name) return false;
  if (written.name === "exec_command") return own(written.input, "cmd") === own(reported.input, "cmd");
  if (written.name !== "apply_patch") return sameJson(written.input, reported.input);
  // An event's paths are absolute, and a script's may be relative.
  const paths = pathsIn(written);
  return pathsIn(reported).every((full) => paths.some((path) => full === path || full.endsWith(`/${path}`)));
}

function pathsIn({ input }: InnerCall): string[] {
  const headers = String(own(input, "input")).matchAll(/^\*\*\* \w+ File: (?:\.\/)?(.+)$/gm);
  return Array.from(headers, ([, path]) => path!.replaceAll("\\", "/"));
}
