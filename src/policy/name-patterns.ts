import { MCP_PREFIX, MCP_SEPARATOR } from "../conversation/mcp-name";
import { compileWildcard } from "../text/wildcard";
import type { CommandForms } from "./action";

/** `*` is any text. `mcp__server` is each tool of that server. */
export function compileTool(pattern: string, isAllow: boolean): (tool: string) => boolean {
  const matches = compileWildcard(pattern);
  if (!pattern.startsWith(MCP_PREFIX) || pattern.includes(MCP_SEPARATOR, MCP_PREFIX.length)) return matches;
  const prefix = pattern + MCP_SEPARATOR;
  // `mcp__a__b__c` may be a tool of the server `a__b`, which an allow for `a` must not reach.
  return (tool) =>
    matches(tool) || (tool.startsWith(prefix) && !(isAllow && tool.includes(MCP_SEPARATOR, prefix.length)));
}

/** As Claude Code: `*` is any text, a final `:*` is ` *`, and that also matches the bare command if it is the only `*`. */
export function compileCommand(written: string, isAllow: boolean): (command: CommandForms) => boolean {
  const pattern = written.replace(/:\*$/, " *");
  const wildcard = compileWildcard(pattern);
  const bare = /^([^*]*) \*$/.exec(pattern)?.[1];
  const matches = (text: string) => wildcard(text) || text === bare;
  if (!isAllow) return ({ any }) => any.some(matches);
  return ({ safe, exact }) => safe.some(matches) || exact.includes(pattern);
}

/** A host name as patterns see it, or undefined. */
export function domainOf(url: unknown): string | undefined {
  return typeof url === "string" && URL.canParse(url)
    ? new URL(url).hostname.toLowerCase().replace(/\.+$/, "")
    : undefined;
}

/** `*` is every domain, `*.` every subdomain, and any other `*` stays within one label. */
export function compileDomain(written: string): (domain: string) => boolean {
  const pattern = domainOf(`http://${written}`) ?? written;
  const isDeep = /^\*(\.|$)/.test(pattern);
  const labels = pattern.split(".").reverse().map(compileWildcard);
  return (domain) => {
    const given = domain.split(".").reverse();
    return (
      (isDeep ? given.length >= labels.length : given.length === labels.length) &&
      labels.every((matches, index) => matches(given[index]!))
    );
  };
}
