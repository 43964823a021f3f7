import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, resolve } from "node:path";
import type { ToolCall } from "../../../mapping/tool-mapping";
import type { Action } from "../../../policy/action";
import { actionsOf } from "../../../policy/actions-of";
import { below, normalise } from "../../../policy/paths";
import { Vocabulary, type Access } from "../../../policy/vocabulary";

/** Claude's tools that work on files, or run a command that the suite can run too. */
export const FILE_TOOLS = ["Read", "Write", "Edit", "MultiEdit", "NotebookEdit", "Glob", "Grep", "Bash"];

/** Programs that reach no more than the files that they are given. `kill`, `git` and `curl` reach further. */
const FILE_PROGRAMS = new Set(
  `cat cd chmod cp cut diff du echo file find grep head ln ls mkdir mv nl printf pwd rg rm rmdir sed sort stat tail tee test
  touch tree true truncate unlink wc`.split(/\s+/),
);

const COMMAND_TIMEOUT_MS = 10_000;

/** What came of Claude's calls. */
export interface Replay {
  /** What its commands printed. */
  output: string;
  /** Why an Edit was refused, as a key of a tool's `differences`. */
  situation?: string;
  /** False if a call is one whose change the suite can't work out. */
  isWhole: boolean;
}

/** Claude's calls in a scratch folder: what a policy sees of them, and what they do. */
export class ClaudeCalls {
  private readonly actions: { tool: string; action: Action }[];

  constructor(
    private readonly calls: readonly ToolCall[],
    private readonly cwd: string,
  ) {
    const folders = { cwd: this.pathOf(cwd), home: this.pathOf(homedir()) };
    this.actions = calls.flatMap(({ name, input }) =>
      actionsOf(name, input, folders, new Vocabulary()).map((action) => ({ tool: name, action })),
    );
  }

  /** Why the calls, and so the host's call that they stand for, may reach beyond the folder's files. */
  danger(): string | undefined {
    const other = this.calls.find(({ name }) => !FILE_TOOLS.includes(name));
    if (other) return `it maps to ${other.name}, which is neither a file tool nor Bash`;
    for (const { action } of this.actions) {
      const program = action.command?.invocation?.program;
      if (program !== undefined && !FILE_PROGRAMS.has(program))
        return "it maps to a command that may do more than work on files";
      const isOutside = (path: string) => below(this.pathOf(this.cwd), path) === undefined;
      if (action.file && (!action.file.isKnown || action.file.paths.some(isOutside)))
        return "it maps to a path that may be outside the scratch folder";
    }
    const isUnread = ({ tool, action }: (typeof this.actions)[number]) =>
      tool === "Bash" && !action.command && !action.file && !action.pipeline;
    return this.actions.some(isUnread) ? "it maps to a command that can't be read before it runs" : undefined;
  }

  /** Whether a call of one of these tools names the file, or a folder that holds it, for this access. */
  names(file: string, access: Access, tools: readonly string[]): boolean {
    return this.actions.some(({ tool, action }) => {
      if (!tools.includes(tool) || action.isMention || action.file?.access !== access) return false;
      return action.file.paths.some((path) => below(path, this.pathOf(file)) !== undefined);
    });
  }

  /** Does to the files what Claude Code would. */
  run(): Replay {
    const replay: Replay = { output: "", isWhole: true };
    for (const { name, input } of this.calls) {
      if (name === "Bash") {
        const options = { cwd: this.cwd, encoding: "utf8", timeout: COMMAND_TIMEOUT_MS } as const;
        const { stdout, error } = spawnSync("bash", ["-c", String(input.command)], options);
        if (error) replay.isWhole = false;
        else replay.output += stdout;
      } else if (name === "Write" || name === "Edit") {
        const refusal = this.change(name, input);
        replay.situation ??= refusal;
      } else if (name.endsWith("Edit")) replay.isWhole = false;
    }
    return replay;
  }

  /** Gives the situation in which Claude Code refuses the call, if it does. */
  private change(name: "Write" | "Edit", input: ToolCall["input"]): string | undefined {
    const file = resolve(this.cwd, String(input.file_path));
    const write = (text: unknown) => {
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, typeof text === "string" ? text : "");
      return undefined;
    };
    try {
      if (name === "Write") return write(input.content);
      const text = existsSync(file) ? readFileSync(file, "utf8") : "";
      if (input.old_string === "") return text === "" ? write(input.new_string) : "existing-file";
      const parts = text.split(String(input.old_string));
      if (parts.length === 1) return "text-missing";
      if (parts.length > 2 && input.replace_all !== true) return "text-twice";
      return write(parts.join(String(input.new_string)));
    } catch {
      // The path is a folder, or leads through a file, so Claude Code changes nothing either.
      return undefined;
    }
  }

  private pathOf(path: string): string {
    return normalise(path, { cwd: "/", home: "/" });
  }
}
