import { callLinkOf, contentOf, hookAttachmentOf, wasInterrupted, type Entry } from "../conversation/entry";
import { isRecord, nonEmpty, own, type JsonObject } from "../json/record";
import { shownText } from "./fields";
import { hookFaultsOf, hookOutput } from "./hook-faults";
import { callStep, noteStep, resultStep, wordsStep, type Step } from "./step";

/** Reads what a format's `display` gives: an entry in Claude Code's vocabulary, with at most one block. */
export function stepOfEntry(entry: Entry): Step {
  const step = describe(entry);
  step.entry = entry;
  step.callId ??= callLinkOf(entry)?.id;
  step.startedAgent = nonEmpty(own(entry.toolUseResult, "agentId"));
  step.hookFaults = hookFaultsOf(entry);
  step.marks = step.hookFaults.map(({ mark }) => mark);
  if (wasInterrupted(entry)) step.marks.push("aborted");
  return step;
}

function describe(entry: Entry): Step {
  const { type, subtype, content, error, attachment, data } = entry;
  const hook = hookAttachmentOf(entry);
  if (hook) return hookStep(hook);
  if (type === "progress") return progressStep(isRecord(data) ? data : {});
  if (type === "system")
    return noteStep(subtype ?? "system", content ?? own(error, "formatted") ?? own(error, "message"));
  if (own(attachment, "type") === "queued_command") return wordsStep("user", own(attachment, "prompt"));

  const block = own(contentOf(entry), "0");
  if (!isRecord(block) || block.type === undefined) return {};
  const kind = String(block.type);
  if (kind.endsWith("tool_result")) return resultStep(block.tool_use_id, block.content);
  if (kind.endsWith("tool_use")) return callStep(block.id, block.name, block.input);
  if (kind.endsWith("thinking")) return wordsStep("thinking", block.thinking);
  if (entry.isCompactSummary) return noteStep("summary", block);
  if (entry.isApiErrorMessage) return noteStep("api error", block);
  return entry.isMeta ? noteStep("context", block) : wordsStep(type as "user" | "assistant", block);
}

function hookStep(hook: JsonObject): Step {
  const { type, hookEvent } = hook;
  const label = `${nonEmpty(hookEvent) ?? "hook"} ${String(type).slice("hook_".length).replaceAll("_", " ")}`;
  return { detail: { kind: "hook", label, value: hookOutput(hook) } };
}

function progressStep({ hookEvent, command, output, message, type }: JsonObject): Step {
  const label = `${nonEmpty(hookEvent) ?? ""} progress`.trim();
  return { detail: { kind: "progress", label, value: shownText(output ?? command ?? message ?? type) } };
}
