import { claudeTool } from "../conversation/claude-tools";
import { MCP_PREFIX, MCP_SEPARATOR } from "../conversation/mcp-name";
import { isRecord, own } from "../json/record";
import type { ToolCall, ToolMapping } from "../mapping/tool-mapping";
import type { GuardOptions } from "./guard";
import { hostNamesOf } from "./mcp-readings";

/** One thing that a call may mean. The policies are asked about each, and the strictest answer holds. */
export interface Reading {
  call: ToolCall;
  /** The mapping that the call's name belongs to. Absent where it is Claude's. */
  mapping?: ToolMapping;
  /** If false, the call may mean something else, so this reading can stop or rewrite it but not simply allow it. */
  isSure: boolean;
  /** Another reading stands for the call, so only rules for this very name answer. */
  isOtherName?: boolean;
  /** It is what the host makes of the call. An allow must cover it too, and it can't rewrite the call. */
  isTranslation?: boolean;
}

/** What a call may mean. */
export function readingsOf(
  call: ToolCall,
  mapping: ToolMapping | undefined,
  speaks: GuardOptions["speaks"],
): Reading[] {
  const asClaudes = { call, isSure: true };
  if (!mapping) return [asClaudes];
  const asHosts = { call, mapping, isSure: true };
  if (speaks !== "claude") return [asHosts];
  if (mapping.tools.some(({ claude }) => claude === call.name)) return [asClaudes, ...asHostRunsIt(call, mapping)];

  // A name that is not Claude's passes through a translation, and so reaches the host's own tool of that name.
  const hostNames = hostNamesOf(mapping);
  if ([...hostNames, ...Object.keys(mapping.hostOnly ?? {})].includes(call.name)) return [asHosts];

  // A host that serves its `shell` through MCP gets calls to `mcp__app__shell`, but any server may have a `shell`.
  const underShortNames = hostNames
    .filter((name) => call.name.startsWith(MCP_PREFIX) && call.name.endsWith(MCP_SEPARATOR + name))
    .map((name) => ({ call: { ...call, name }, mapping, isSure: false }));
  return [...underShortNames, asClaudes];
}

/** A mapping passes on an argument that Claude's tool lacks, and the host may act on it, as on a `workdir`. */
function asHostRunsIt(call: ToolCall, mapping: ToolMapping): Reading[] {
  const parameters = own(claudeTool(call.name)?.schema, "properties");
  if (!isRecord(parameters) || Object.keys(call.input).every((name) => name in parameters)) return [];
  return mapping.toHost(call).calls.map((one) => ({ call: one, mapping, isSure: false, isTranslation: true }));
}
