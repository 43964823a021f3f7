import { resolve } from "node:path";
import type { ClaudeMessage } from "./claude-content";
import { transcriptOf } from "./history-file";
import type { BridgeOptions, ThinkingLevel, TurnRequest } from "./options";
import { settingsFlags } from "./user-settings";

/** How to start the CLI. */
export interface Launch {
  executable: string;
  args: string[];
  cwd: string;
  env: Record<string, string | undefined>;
  /** By flag: the name and the content of a temporary file to give it. */
  files: Record<string, [name: string, content: string]>;
}

/** The options that decide how the CLI starts. */
export interface LaunchOptions extends Pick<BridgeOptions, "claude" | "cwd" | "env" | "mcpConfig" | "model"> {
  /** Whether the CLI looks for a login in the user's settings. The default is true. */
  readsUserSettings?: boolean;
}

/** Models that have an effort take that, and the others a budget of tokens. */
const THINKING: Record<ThinkingLevel, { effort?: string; tokens: number }> = {
  // Some models can't stop thinking, so "off" also asks for the lowest effort.
  off: { effort: "low", tokens: 0 },
  minimal: { effort: "low", tokens: 1024 },
  low: { effort: "low", tokens: 2048 },
  medium: { effort: "medium", tokens: 8192 },
  high: { effort: "high", tokens: 16_384 },
  xhigh: { effort: "xhigh", tokens: 31_999 },
  max: { effort: "max", tokens: 31_999 },
};

const ENVIRONMENT = {
  // The host owns the history, the context and the running of tools.
  DISABLE_AUTO_COMPACT: "1",
  CLAUDE_CODE_DISABLE_AUTO_MEMORY: "1",
  CLAUDE_CODE_DISABLE_CLAUDE_MDS: "1",
  CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: "1",
  // CLI 2.1.63 does not know `client_composed`, and would read a file that a prompt names with @.
  CLAUDE_CODE_DISABLE_ATTACHMENTS: "1",
  // Calls are read from the raw stream, before the CLI rewrites their arguments.
  CLAUDE_CODE_DISABLE_NONSTREAMING_FALLBACK: "1",
  ENABLE_TOOL_SEARCH: "false",
  // The bridge's own server offers Read, Bash and the rest under those names, with descriptions of any length.
  CLAUDE_AGENT_SDK_MCP_NO_PREFIX: "1",
  CLAUDE_CODE_MAX_MCP_DESCRIPTION_LENGTH: "100000000",
  // With this, CLI 2.1.358 shows the model its calls as it made them, as a replay does, and not its own rewrites.
  CLAUDE_CODE_HUMBLE_HAMMOCK: "1",
  // A host's tool may run for any time and give a result of any size, so the CLI's limits are lifted.
  MCP_TOOL_TIMEOUT: String(2 ** 31 - 1),
  MAX_MCP_OUTPUT_TOKENS: "100000000",
};

/**
 * The command line on which the model has no built-in tool, and none of the user's hooks or servers load. Denying those
 * tools would not do: the CLI runs reads unasked, starts tools before the message ends, and shows a deny as an error.
 */
export function launchOf(
  options: LaunchOptions,
  turn: TurnRequest,
  allowedTools: string[],
  history: readonly ClaudeMessage[],
): Launch {
  const { env = process.env, cwd = process.cwd(), mcpConfig, readsUserSettings = true } = options;
  const model = turn.model ?? options.model;
  const thinking = turn.thinking && THINKING[turn.thinking];
  const executable = options.claude ?? (env.TOOLPACT_CLAUDE || "claude");
  const ownEnv = {
    ...ENVIRONMENT,
    ...(thinking && { MAX_THINKING_TOKENS: String(thinking.tokens), CLAUDE_CODE_EFFORT_LEVEL: thinking.effort }),
  };
  return {
    executable: /[\\/]/.test(executable) ? resolve(executable) : executable,
    cwd,
    args: [
      ...[
        "-p",
        "--verbose",
        "--input-format",
        "stream-json",
        "--output-format",
        "stream-json",
        "--include-partial-messages",
      ],
      ...["--permission-prompt-tool", "stdio", "--permission-mode", "default", "--tools", ""],
      ...(allowedTools.length > 0 ? ["--allowedTools", allowedTools.join(",")] : []),
      ...settingsFlags({ env: ownEnv, readsUserSettings }),
      ...["--no-session-persistence", "--disable-slash-commands"],
      ...(model ? ["--model", model] : []),
      ...(mcpConfig ? ["--mcp-config", resolve(cwd, mcpConfig)] : []),
    ],
    // A new process would put its note on the machine at the end of the history, and so spoil the prompt cache.
    env: { CLAUDE_CODE_DISABLE_ENVIRONMENT_INFO: "1", ...env, ...ownEnv },
    files: {
      ...(turn.systemPrompt && { "--system-prompt-file": ["system-prompt.txt", turn.systemPrompt] }),
      ...(history.length > 0 && { "--resume": ["history.jsonl", transcriptOf(history)] }),
    },
  };
}
