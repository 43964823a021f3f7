import type { DialectPack } from "../dialects/dialect-pack";
import type { HistoryFormat } from "../history/history-format";
import type { PackMapping } from "../mapping/mapping-engine";
import type { MappingPack } from "../mapping/mapping-pack";
import type { Agent } from "./agent";
import type { AgentSessions } from "./agent-sessions";
import type { AgentSetup } from "./agent-setup";
import type { AgentTrial } from "./agent-trial";

/** The text of packs of plugins/, by name. They are modules, so that a bundler takes them along; each loads on use. */
export type PackTexts = Record<string, () => string>;

/** What an agent's folder says of it. Nothing in it loads until it is needed, since a hook starts for every tool call. */
interface AgentParts {
  /** Its name is also that of its mapping, of that mapping's host, and of its hook's dialect. */
  agent: Agent;
  mapping?: () => string;
  /** The dialect that has its hook's replies. */
  hook?: PackTexts;
  /** The dialects of what it prints. */
  streams?: PackTexts;
  /** It loads the folder's `format.ts`, which the hook's bundle leaves out. */
  format?: () => HistoryFormat;
  /** It loads the folder's `setup.ts`, which the hook's bundle leaves out. */
  setup?: () => AgentSetup;
  /** It loads the folder's `trial.ts`, which the hook's bundle leaves out. */
  trial?: () => AgentTrial;
  /** It loads the folder's `sessions.ts`, which the hook's bundle leaves out. */
  sessions?: () => AgentSessions;
}

/** Makes an agent's parts into a `Plugin`, which also lists its packs. */
export function agentPlugin({ agent, mapping, hook, streams, format, setup, trial, sessions }: AgentParts) {
  const { name } = agent;
  const mappingPacks: PackTexts = mapping ? { [name]: mapping } : {};
  const dialectPacks: PackTexts = { ...hook, ...streams };
  return {
    apiVersion: 1 as const,
    name,
    agents: [
      {
        ...agent,
        get setup() {
          return setup?.();
        },
        get trial() {
          return trial?.();
        },
        get sessions() {
          return sessions?.();
        },
      },
    ],
    hasHook: hook !== undefined,
    packs: { mapping: mappingPacks, dialect: dialectPacks },
    get toolMappings() {
      return mapping ? [lazyMapping(name, mapping)] : [];
    },
    get eventDialects() {
      const { compileDialect } = require("../dialects/dialect-engine") as typeof import("../dialects/dialect-engine");
      const packs = Object.values(dialectPacks).map((text) => JSON.parse(text()) as DialectPack);
      return packs.map((pack) => compileDialect(pack, pack.name, true));
    },
    get historyFormats() {
      return format ? [format()] : [];
    },
  };
}

/** A mapping that tells its host at once, and is compiled when it is asked for anything else. */
function lazyMapping(host: string, text: () => string): PackMapping {
  let compiled: PackMapping | undefined;

  function mapping(): PackMapping {
    if (compiled) return compiled;
    const { compileMapping } = require("../mapping/mapping-engine") as typeof import("../mapping/mapping-engine");
    compiled = compileMapping(JSON.parse(text()) as MappingPack, host, true);
    return compiled;
  }

  return {
    host,
    get tools() {
      return mapping().tools;
    },
    get paths() {
      return mapping().paths;
    },
    get typingIsUnseen() {
      return mapping().typingIsUnseen;
    },
    get mcpNames() {
      return mapping().mcpNames;
    },
    get harmless() {
      return mapping().harmless;
    },
    get hostOnly() {
      return mapping().hostOnly;
    },
    get profiles() {
      return mapping().profiles;
    },
    get examples() {
      return mapping().examples;
    },
    toHost: (call, context) => mapping().toHost(call, context),
    toClaude: (call, context) => mapping().toClaude(call, context),
    resultToClaude: (call, result, context) => mapping().resultToClaude!(call, result, context),
    argumentsOnly: (direction, call) => mapping().argumentsOnly(direction, call),
  };
}
