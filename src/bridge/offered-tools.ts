import { hash } from "node:crypto";
import { MCP_PREFIX, MCP_SEPARATOR } from "../conversation/mcp-name";
import type { JsonObject } from "../json/record";
import type { MappedTool, MappingContext, ToolCall, ToolMapping, Translation } from "../mapping/tool-mapping";
import { translated } from "../mapping/translation";
import { CLAUDE_NAMES, describeTool, fitsClaudeTool, type ToolOffer } from "./describe-tool";
import type { HostTool } from "./host-message";

/** The most that the CLI lets an MCP tool ask for. Past its limit, it swaps a result for a preview. */
export const MAX_RESULT_CHARS = 500_000;

/** CLI 2.1.358 leaves out a tool with a longer name. */
const MAX_NAME_LENGTH = 128;

/** Claude Code's time limit for a command that is given none. */
const DEFAULT_TIMEOUT_MS = 120_000;

const legal = (name: string) => name.replace(/[^\w-]/g, "_");

/** What a call of the model's stands for. */
export interface Meaning {
  /** The call under the name that policies know: Claude's, or `mcp__HOST__NAME`. */
  call: ToolCall;
  /** The host's tool, if the arguments are that tool's own. */
  hostName?: string;
}

/**
 * A host's tools as the model sees them, each under one name: Claude's where the mapping has it, and `mcp__HOST__NAME`
 * otherwise. A tool's other names are aliases, which work but are not offered.
 */
export class OfferedTools {
  readonly server: string;
  /** From a name that is not offered to the one that is. */
  readonly aliases: Record<string, string> = Object.create(null);
  /** The host's mapping, which also knows all of these names. */
  readonly mapping: ToolMapping;
  private readonly offers = new Map<string, ToolOffer & { hostName: string }>();
  /** The host's name and the MCP name of a tool, by either. */
  private readonly hostNames = new Map<string, { hostName: string; mcpName: string }>();

  constructor(
    private readonly host: ToolMapping,
    tools: readonly HostTool[],
    context: MappingContext,
    private readonly defaultTimeoutMs = DEFAULT_TIMEOUT_MS,
  ) {
    this.server = legal(host.host);
    const mcpNames = new Map<string, string>();
    for (const tool of tools) {
      const mcpName = this.freeMcpName(tool.name);
      mcpNames.set(tool.name, mcpName);
      this.hostNames.set(mcpName, { hostName: tool.name, mcpName });
    }
    for (const tool of host.tools) {
      const isOffered = mcpNames.has(tool.host) && tool.oneWay !== "toClaude" && CLAUDE_NAMES.includes(tool.claude);
      // Of two ways to the host, the mapping takes the first that is switched on.
      if (isOffered && !this.offers.has(tool.claude)) this.offerAsClaudes(tool, context);
    }
    for (const tool of tools) this.offerTheRest(tool, mcpNames.get(tool.name)!);

    this.mapping = {
      host: host.host,
      tools: host.tools,
      toHost: (given, context) => {
        const { call, hostName } = this.meaningOf(given);
        return hostName === undefined ? this.toHost(call, context) : translated([{ ...call, name: hostName }]);
      },
      toClaude: (call, context) => {
        const translation = host.toClaude(call, context);
        const isClaudes =
          translation.calls.length > 0 && translation.calls.every(({ name }) => CLAUDE_NAMES.includes(name));
        return isClaudes ? translation : translated([{ ...call, name: mcpNames.get(call.name) ?? legal(call.name) }]);
      },
      resultToClaude: (given, result, context) => {
        const { call, hostName } = this.meaningOf(given);
        return hostName === undefined ? (host.resultToClaude?.(call, result, context) ?? result) : result;
      },
    };
  }

  /** Whether the model is offered a tool of this name. */
  isOffered(name: string): boolean {
    return this.offers.has(name);
  }

  /** What a call stands for, under whichever of a tool's names it was made. */
  meaningOf({ name, input }: ToolCall): Meaning {
    const names = this.hostNames.get(name);
    if (!names) return { call: { name, input } };
    // A model that has the name from the host's instructions, and the arguments from the offer, means Claude's tool.
    const asOffered = { name: this.aliases[name] ?? name, input };
    if (name !== names.mcpName && CLAUDE_NAMES.includes(asOffered.name) && fitsClaudeTool(asOffered))
      return { call: asOffered };
    return { call: { name: names.mcpName, input }, hostName: names.hostName };
  }

  /** The answer to `tools/list`. */
  list(): JsonObject[] {
    return [...this.offers].map(([name, { description, inputSchema }]) => ({
      name,
      description,
      inputSchema,
      _meta: { "anthropic/maxResultSizeChars": MAX_RESULT_CHARS, "anthropic/alwaysLoad": true },
    }));
  }

  /** The host's names of the tools that are not among those that the CLI says it has. */
  missingFrom(names: readonly unknown[]): string[] {
    return [...this.offers].filter(([name]) => !names.includes(name)).map(([, { hostName }]) => hostName);
  }

  /** A name that is too long keeps its start, and a digest stands for the rest. */
  private freeMcpName(hostName: string): string {
    for (let whole = MCP_PREFIX + this.server + MCP_SEPARATOR + legal(hostName); ; whole += "_") {
      const digest = `_${hash("sha1", whole).slice(0, 8)}`;
      const name = whole.length > MAX_NAME_LENGTH ? whole.slice(0, MAX_NAME_LENGTH - digest.length) + digest : whole;
      if (!this.hostNames.has(name)) return name;
    }
  }

  private offerAsClaudes(tool: MappedTool, context: MappingContext): void {
    const isLimited = this.withTimeLimit({ name: tool.claude, input: { command: "true" } }, context) !== undefined;
    const offer = describeTool(tool, {
      toHost: (call) => this.toHost(call, context),
      defaultTimeoutMs: isLimited ? this.defaultTimeoutMs : undefined,
    });
    this.offers.set(tool.claude, { ...offer, hostName: tool.host });
  }

  /** Offers a tool under its MCP name unless it stands in for one of Claude's, and makes its other names work. */
  private offerTheRest({ name: hostName, description = "", parameters }: HostTool, mcpName: string): void {
    const twins = [...this.offers].filter(([, offer]) => offer.hostName === hostName).map(([name]) => name);
    // A shell that also reads and searches is, under its own name, Bash.
    const twin = twins.includes("Bash") ? "Bash" : twins[0];
    if (twin) {
      this.aliases[mcpName] = twin;
    } else {
      const isShortened = !mcpName.includes(legal(hostName));
      this.offers.set(mcpName, {
        hostName,
        description: isShortened ? `This is the tool ${hostName}.\n\n${description}` : description,
        inputSchema: { type: "object", ...parameters },
      });
    }
    // An alias must not hide an offered tool, or one of the user's own MCP servers.
    if (this.offers.has(hostName) || hostName.startsWith(MCP_PREFIX)) return;
    this.aliases[hostName] = twin ?? mcpName;
    this.hostNames.set(hostName, { hostName, mcpName });
  }

  private toHost(call: ToolCall, context?: MappingContext): Translation {
    return this.withTimeLimit(call, context) ?? this.host.toHost(call, context);
  }

  /** A command that has no time limit, translated with the default one. Undefined if the host can't keep to that. */
  private withTimeLimit({ name, input }: ToolCall, context?: MappingContext): Translation | undefined {
    if (name !== "Bash" || Number(input.timeout) > 0 || input.run_in_background === true) return undefined;
    const limited = this.host.toHost({ name, input: { ...input, timeout: this.defaultTimeoutMs } }, context);
    const unlimited = this.host.toHost({ name, input }, context);
    return limited.notes.length > unlimited.notes.length ? undefined : limited;
  }
}
