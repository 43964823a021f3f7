import { InputError } from "../../text/input-error";
import type { ConformanceOptions } from "../options";
import { HostRunner } from "./host-runner";
import { mcpRunner } from "./mcp-host";

/** The host that the options name, if any. Nothing is started yet. */
export function hostOf({ host, mcp, hostTimeout }: ConformanceOptions): HostRunner | undefined {
  if (host !== undefined && mcp !== undefined)
    throw new InputError("host", "give either a host or an MCP command, not both");
  if (mcp !== undefined) return mcpRunner(mcp, hostTimeout);
  if (host === undefined) return undefined;
  if (typeof host !== "function") throw new InputError("host", "give a function that starts the host in a folder");
  return new HostRunner(host, "host", hostTimeout);
}
