import { claudeCode } from "./claude-code";
import { codex } from "./codex";
import { copilotCli } from "./copilot-cli";
import { geminiCli } from "./gemini-cli";
import { opencode } from "./opencode";
import { pi } from "./pi";

/**
 * The built-in agents. This is the only list of them. A later one's dialects and format are asked first, so an agent
 * that copies another's events and adds a field, as Codex does with Claude Code's, comes after that one.
 */
export const AGENTS = [pi, opencode, geminiCli, claudeCode, codex, copilotCli];
