import { CLAUDE_TOOL_NAMES } from "../conversation/claude-tools";
import { own } from "../json/record";
import { hostToHost } from "../mapping/host-to-host";
import type { HostMapping } from "../mapping/merge-mappings";
import type { ToolCall, Translation } from "../mapping/tool-mapping";
import { translated, unsupported } from "../mapping/translation";
import { causeOf } from "../text/cause";
import type { CallVerdict } from "./report";

/** A stored call in the target's terms. */
export interface TranslatedCall {
  verdict: CallVerdict;
  /** Never empty. */
  calls: readonly ToolCall[];
  notes: readonly string[];
}

const NO_COUNTERPART = unsupported(["The target has no tool for it."]);

/** Makes a function that translates a call by way of Claude's tools. An absent mapping stands for those. */
export function callTranslator(
  from: HostMapping | undefined,
  to: HostMapping | undefined,
): (call: ToolCall, cwd: string | undefined) => TranslatedCall {
  const sourceTools = new Set(from?.tools.flatMap(({ host, aliases = [] }) => [host, ...aliases]) ?? CLAUDE_TOOL_NAMES);
  const counterparts = new Set(
    to?.tools.filter(({ oneWay }) => oneWay !== "toClaude").map(({ claude }) => claude) ?? CLAUDE_TOOL_NAMES,
  );

  function translate(call: ToolCall, cwd: string | undefined): Translation {
    if (from?.host !== to?.host) return byWayOfClaude(call, cwd);
    const respelt = from && lacksRequiredArgument(call, from) ? byWayOfClaude(call, cwd) : undefined;
    if (respelt?.fidelity === "exact") return respelt;
    return from || sourceTools.has(call.name) ? translated([call]) : NO_COUNTERPART;
  }

  function byWayOfClaude(call: ToolCall, cwd: string | undefined): Translation {
    return hostToHost(
      call,
      (one) => (from ? known(one, from.toClaude(one, { cwd }), sourceTools) : translated([one])),
      (one) => (to ? known(one, to.toHost(one, { cwd }), counterparts) : translated([one])),
    );
  }

  return (call, cwd) => {
    let translation: Translation;
    try {
      translation = translate(call, cwd);
    } catch (error) {
      translation = unsupported([`Its mapping failed: ${causeOf(error)}`]);
    }
    const { fidelity, calls, notes } = translation;
    if (fidelity === "unsupported" || calls.length === 0) return { verdict: "kept", calls: [call], notes };
    return { verdict: fidelity, calls, notes };
  };
}

/** An older version of a host may have had other arguments, which its model should not learn from the history. */
function lacksRequiredArgument({ name, input }: ToolCall, { tools }: HostMapping): boolean {
  const required = own(tools.find(({ host }) => host === name)?.schemas?.host, "required");
  return Array.isArray(required) && required.some((argument: string) => !Object.hasOwn(input, argument));
}

/** A mapping passes a tool that it does not know through, and calls that exact. A new name shows that it knew better. */
function known({ name }: ToolCall, translation: Translation, tools: ReadonlySet<string>): Translation {
  return tools.has(name) || translation.calls[0]?.name !== name ? translation : NO_COUNTERPART;
}
