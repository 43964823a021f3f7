import { rmSync } from "node:fs";
import { shown } from "../../../json/schema";
import type { ToolCall, Translation } from "../../../mapping/tool-mapping";
import type { HostResult } from "../host";
import { writeFiles } from "../scratch-folder";
import { FILE_TOOLS, type ClaudeCalls } from "./claude-calls";
import { changedFiles, filesIn, filesShownIn, trialFiles, type Files } from "./trial-files";

/** One call of the host's, and the calls of Claude's that it maps back to. */
export interface Trial {
  call: ToolCall;
  translation: Translation;
  claude: ClaudeCalls;
  /** The folder that has this trial's files. */
  root: string;
  /** The situations in which the mapping says that the tool differs. */
  differences: readonly string[];
}

/** What a trial showed. */
export interface Finding {
  /** What the host did, and Claude's calls don't. */
  faults: string[];
  /**
   * The changes that a lossy command names, but did not make here. That may be its declared loss, as with `mv -n` onto a
   * file that exists, so they are faults only if it never makes the host's change.
   */
  doubts: string[];
  /** The host changed files, and Claude's calls changed them in the same way. */
  isSameChange: boolean;
  /** The host did what such a call is for, so the trial says something. */
  tookEffect: boolean;
}

const CONTENT_TOOLS = FILE_TOOLS.filter((tool) => tool !== "Glob");
const EDITORS = FILE_TOOLS.filter((tool) => tool !== "Bash");

/** Runs Claude's calls and then the host's call, each on the same fresh files, and compares what they did. */
export async function runTrial(trial: Trial, run: (call: ToolCall) => Promise<HostResult>): Promise<Finding> {
  const { call, translation, claude, root, differences } = trial;
  const before = trialFiles(root);
  writeFiles(root, before);
  const replay = claude.run();
  const byClaude = filesIn(root);
  rmSync(root, { recursive: true, force: true });
  writeFiles(root, before);
  const result = await run(call);
  const byHost = filesIn(root);

  const faults: string[] = [];
  const doubts: string[] = [];
  const changed = changedFiles(before, byHost);
  const different = changed.filter((name) => byHost[name]?.trimEnd() !== byClaude[name]?.trimEnd());
  const isDeclared = replay.situation !== undefined && differences.includes(replay.situation);
  // A call that fails may leave a file half done. That file must still be named, but its text can't be compared.
  const isExcused = isDeclared || !replay.isWhole || result.isError;
  for (const name of different) {
    const path = `${root}/${name}`;
    const isLeft = byClaude[name] === before[name];
    const problem = isLeft
      ? `the host ${changeOf(name, before, byHost)}, and Claude's calls don't`
      : `the host ${changeOf(name, before, byHost)}, but Claude's calls ${leftAs(byClaude[name])}`;
    if (isLeft && !claude.names(path, "edit", FILE_TOOLS)) faults.push(`${path}: ${problem}`);
    else if (isExcused) continue;
    else if (translation.fidelity === "exact") faults.push(`${path}: ${problem}`);
    else if (!claude.names(path, "edit", EDITORS)) doubts.push(`${path}: ${problem}`);
  }

  const returned = filesShownIn(result.content + JSON.stringify(result.data ?? ""), root);
  const printed = filesShownIn(replay.output, root);
  for (const name of returned.filter((one) => !printed.includes(one))) {
    const path = `${root}/${name}`;
    // An edit may show the lines around it, as Claude Code's does.
    if (!claude.names(path, "read", CONTENT_TOOLS) && !claude.names(path, "edit", CONTENT_TOOLS))
      faults.push(`${path}: the host returned its content, and none of Claude's calls reads it`);
  }

  // A listing, or a command such as `mkdir`, may rightly neither change nor show a file.
  const mayDoNeither = translation.calls.every(({ name }) => name === "Glob" || name === "Bash");
  const didRun = !result.isError && !result.refused;
  return {
    faults,
    doubts,
    isSameChange: changed.length > 0 && different.length === 0,
    tookEffect: changed.length + returned.length > 0 || (mayDoNeither && didRun),
  };
}

function changeOf(name: string, before: Files, after: Files): string {
  const [old, now] = [before[name], after[name]];
  if (now === undefined) return "removed it";
  if (old === undefined) return "made it";
  if (now.startsWith(old)) return `added ${shown(now.slice(old.length), 200)} at its end`;
  return "changed it";
}

function leftAs(text: string | undefined): string {
  if (text === undefined) return "remove it";
  return text.trim().includes("\n") ? "leave other text in it" : `leave only ${shown(text, 200)} in it`;
}
