import { own } from "../json/record";
import { isOnlyViaShell } from "./complete-tool";
import type { MappingPack, Route, ToolRules } from "./mapping-pack";
import type { Direction } from "./tool-mapping";

/** The rules of a pack that can have no effect, or that make a call which the host refuses. Its tools are completed. */
export function mappingFaults(pack: MappingPack, tools: readonly ToolRules[]): string[] {
  const ofTools = tools.flatMap((tool, index) => toolFaults(tool, pack).map((fault) => `/tools/${index}${fault}`));
  return [...ofTools, ...shellFaults(pack, tools)];
}

/** What makes a tool's calls, if its argument rules don't. */
function callMakerOf(tool: ToolRules, pack: MappingPack): string | undefined {
  if (tool.patch) return "the patch";
  return isOnlyViaShell(tool, pack) && tool.oneWay === "toHost" ? 'the "shell" rule' : undefined;
}

function toolFaults(tool: ToolRules, pack: MappingPack): string[] {
  const faults: string[] = [];
  const maker = callMakerOf(tool, pack);
  const unusedArgs = `it is never used, because ${maker} makes the call.`;
  if (maker && tool.args) faults.push(`/args: ${unusedArgs}`);

  for (const direction of ["toHost", "toClaude"] satisfies Direction[]) {
    const routes: Route[] = tool[direction] ?? [];
    if (routes.length > 0 && tool.oneWay !== undefined && tool.oneWay !== direction) {
      faults.push(`/${direction}: it is never used, because the tool is translated only "${tool.oneWay}".`);
      continue;
    }
    let mayHaveLeft = false;
    for (const [index, route] of routes.entries()) {
      const at = `/${direction}/${index}`;
      if (tool.patch && route.tool) faults.push(`${at}/tool: a tool that takes a patch can't be routed to another.`);
      // After a route that chooses another tool, argument rules may be for that one.
      mayHaveLeft ||= !tool.patch && route.tool !== undefined && route.tool !== tool.host;
      if (maker && route.args && !mayHaveLeft) faults.push(`${at}/args: ${unusedArgs}`);
      if (route.schema !== undefined && route.tool === undefined)
        faults.push(`${at}/schema: it is never used, because the route has no "tool".`);
    }
  }
  return faults;
}

/** The suite holds a fallback to the schema of a listed tool. It can't see that of a shell which no entry names. */
function shellFaults({ shell, hostSchemas }: MappingPack, tools: readonly ToolRules[]): string[] {
  if (!shell || tools.some(({ host }) => host === shell.tool)) return [];
  const required = own(own(hostSchemas, shell.tool), "required");
  if (!Array.isArray(required)) return [];
  return required
    .filter((name: string) => name !== shell.argument && own(shell.set, name) === undefined)
    .map((name) => `/shell: ${shell.tool} requires "${name}". Give it in "set", or map Bash to ${shell.tool}.`);
}
