import { MCP_PREFIX } from "../../conversation/mcp-name";
import type { JsonObject } from "../../json/record";
import { shorten } from "../../text/printable";
import { kindOfArgument, wordsOfName } from "../unread-arguments";
import type { Part } from "./part";

/** They open no file and run nothing. Each call of a subagent is judged by itself. */
const HARMLESS_TOOLS =
  /^(TodoWrite|Task(Create|Get|List|Update|Output)?|Agent|ListAgents|CronList|ToolSearch|WebSearch)$/;

/** With both its server and its tool, since `mcp__server` would stand for all the server's tools. */
const MCP_TOOL = /^mcp__[\w-]{1,64}?__([\w-]{1,64})$/;
const LOOKS_UP = /^(get|list|search|find|describe|resolve|lookup)$/;
const DOES_MORE =
  /^(and|or|then|run|exec|execute|eval|evaluate|shell|bash|terminal|command|script|code|sql|db|database|create|write|edit|update|set|replace|delete|remove|drop|move|rename|kill|send|apply)$/;
const REACHES_FURTHER =
  /^(fs|filesystem|files?|filenames?|filepath|paths?|dir|director(y|ies)|folders?|cwd|ur[il]s?|env|environment|vault|secrets?|credentials?|passwords?|tokens?|keys?|cookies?)$/;

const PUBLIC_HOST = /^([a-z\d-]+\.)+(?!(local|localhost|localdomain|internal|lan|home|corp|arpa)$)[a-z]{2,}$/;
const MAX_NAME_LENGTH = 60;

/** A call in which the engine sees no command, file or URL. */
export function toolPart(tool: string, input: JsonObject): Part {
  const program = shorten(tool, MAX_NAME_LENGTH);
  if (HARMLESS_TOOLS.test(tool))
    return { program, wish: { name: tool.toLowerCase(), kind: "tool", tool, patterns: [] } };

  // Only its names tell what an MCP tool does, so each of them must be that of a look-up.
  const ownName = MCP_TOOL.exec(tool)?.[1];
  if (ownName === undefined || !LOOKS_UP.test(wordsOfName(ownName)[0]!) || wordsOfName(tool).some(isTelling))
    return { program, refusal: "unknown" };
  const names = Object.keys(input);
  if (!names.every(isLookUpArgument)) return { program, refusal: "options" };
  return { program, wish: { name: `mcp-${tool.slice(MCP_PREFIX.length)}`, kind: "arguments", tool, patterns: names } };
}

function isTelling(word: string): boolean {
  return DOES_MORE.test(word) || REACHES_FURTHER.test(word);
}

function isLookUpArgument(name: string): boolean {
  return /^\w{1,64}$/.test(name) && kindOfArgument(name) !== "command" && !wordsOfName(name).some(isTelling);
}

/** A fetch. An address, or a name on the user's own network, may give out credentials to whoever asks. */
export function fetchPart(tool: string, url: URL): Part {
  const domain = url.hostname.replace(/\.+$/, "");
  if (domain.length > 253 || !PUBLIC_HOST.test(domain)) return { program: tool, refusal: "notPublic" };
  return { program: tool, wish: { name: `fetch-${domain}`, kind: "domain", tool, patterns: [domain] } };
}
