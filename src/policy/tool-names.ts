import { CLAUDE_TOOL_NAMES } from "../conversation/claude-tools";

/** What the built-in hosts, and older versions of Claude Code, call Claude's tools. A test holds it to the mappings. */
const OTHER_NAMES: Record<string, string[]> = {
  Agent: ["task", "invoke_agent", "spawn_agent"],
  Bash: ["exec_command", "shell", "shell_command", "local_shell", "command_execution", "run_shell_command"],
  Edit: ["apply_patch", "file_change", "replace"],
  Glob: ["find", "ls", "list_directory"],
  Grep: ["grep_search", "search_file_content"],
  Read: ["read_file", "read_many_files", "view_image", "lsp"],
  Skill: ["activate_skill"],
  TodoWrite: ["update_plan", "write_todos"],
  WebFetch: ["web_fetch"],
  WebSearch: ["google_web_search", "web_search"],
  Write: ["apply_patch", "file_change", "write_file"],
};

/** The tools of Claude's that a name stands for, in any case and under any built-in host. */
export function claudeNamesOf(name: string): string[] {
  const lowered = name.toLowerCase();
  const renamed = Object.keys(OTHER_NAMES).filter((tool) => OTHER_NAMES[tool]!.includes(lowered));
  return renamed.length > 0 ? renamed : CLAUDE_TOOL_NAMES.filter((tool) => tool.toLowerCase() === lowered);
}
