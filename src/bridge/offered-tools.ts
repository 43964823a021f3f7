import { hash } from "node:crypto";
import { MCP_PREFIX, MCP_SEPARATOR } from "../conversation/mcp-name";
import type { JsonObject } from "../json/record";
import type { MappedTool, MappingContext, ToolCall, ToolMapping, Translation } from "../mapping/tool-mapping";
import { translated } from "../mapping/translation";
import {
  CLAUDE_NAMES,
  describeTool,
  hasClaudesArguments,
  hasOnlyClaudesArguments,
  type ToolOffer,
} from "./describe-tool";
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
  private readonly offers = new Map<string, ToolOffer & { hostName: string; mcpName: string }>();
  /** By the host's name. */
  private readonly mcpNames = new Map<string, string>();

  constructor(
    private readonly host: ToolMapping,
    tools: readonly HostTool[],
    context: MappingContext,
    private readonly defaultTimeoutMs = DEFAULT_TIMEOUT_MS,
  ) {
    this.server = legal(host.host);
    const { mcpNames } = this;
    for (const { name } of tools) mcpNames.set(name, this.freeMcpName(name));
    for (const tool of host.tools) {
      const isOffered = mcpNames.has(tool.host) && tool.oneWay !== "toClaude" && CLAUDE_NAMES.includes(tool.claude);
      // Of two ways to the host, the mapping takes the first that is switched on.
      if (isOffered && !this.offers.has(tool.claude)) this.offerAsClaudes(tool, context);
    }
    for (const tool of tools) this.offerTheRest(tool);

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

  /**
   * What a call stands for. The host's instructions use its own names and arguments, and the offer uses Claude's, so a
   * model may take the name from one and the arguments from the other. The arguments decide.
   */
  meaningOf({ name, input }: ToolCall): Meaning {
    const offeredName = this.aliases[name] ?? name;
    const offer = this.offers.get(offeredName);
    if (!offer) return { call: { name, input } };
    const asHosts = { call: { name: offer.mcpName, input }, hostName: offer.hostName };
    if (name === offer.mcpName || offeredName === offer.mcpName) return asHosts;
    const asClaudes = { name: offeredName, input };
    const isClaudes = hasClaudesArguments(asClaudes) && (name === offeredName || hasOnlyClaudesArguments(asClaudes));
    return isClaudes ? { call: asClaudes } : asHosts;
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
      if (![...this.mcpNames.values()].includes(name)) return name;
    }
  }

  private offerAsClaudes(tool: MappedTool, context: MappingContext): void {
    const isLimited = this.withTimeLimit({ name: tool.claude, input: { command: "true" } }, context) !== undefined;
    const offer = describeTool(tool, {
      toHost: (call) => this.toHost(call, context),
      defaultTimeoutMs: isLimited ? this.defaultTimeoutMs : undefined,
    });
    this.offers.set(tool.claude, { ...offer, hostName: tool.host, mcpName: this.mcpNames.get(tool.host)! });
  }

  /** Offers a tool under its MCP name unless it stands in for one of Claude's, and makes its other names work. */
  private offerTheRest({ name: hostName, description = "", parameters }: HostTool): void {
    const mcpName = this.mcpNames.get(hostName)!;
    const twins = [...this.offers].filter(([, offer]) => offer.hostName === hostName).map(([name]) => name);
    // A shell that also reads and searches is, under its own name, Bash.
    const twin = twins.includes("Bash") ? "Bash" : twins[0];
    if (twin) {
      this.aliases[mcpName] = twin;
    } else {
      const isShortened = !mcpName.includes(legal(hostName));
      this.offers.set(mcpName, {
        hostName,
        mcpName,
        description: isShortened ? `This is the tool ${hostName}.\n\n${description}` : description,
        inputSchema: { type: "object", ...parameters },
      });
    }
    // An alias must not hide an offered tool, or one of the user's own MCP servers.
    if (this.offers.has(hostName) || hostName.startsWith(MCP_PREFIX)) return;
    // The CLI may not find a name that no tool could have, and would tell the model so while the host ran the call.
    if (hostName !== legal(hostName) || hostName.length > MAX_NAME_LENGTH) return;
    this.aliases[hostName] = twin ?? mcpName;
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
