import { contentOf, hookAttachmentOf, type Entry } from "../conversation/entry";
import { inputSummary } from "../conversation/input-summary";
import { stringifyExactly } from "../json/exact-numbers";
import { isRecord, nonEmpty, own } from "../json/record";
import type { Detail, Row } from "./model";

/** Any content as text. */
export function textOf(content: unknown): string {
  if (content == null || typeof content === "string") return content ?? "";
  if (Array.isArray(content)) return content.map(textOf).join("\n");
  if (own(content, "type") === "image") return "[image]";
  // In some formats a block has no `type`, and its one key says what it is.
  const isTextBlock = own(content, "type") === "text" || Object.keys(content ?? {}).length === 1;
  const plain = isTextBlock ? own(content, "text") : undefined;
  return typeof plain === "string" ? plain : stringifyExactly(content, 2);
}

/** The one block of a split entry. */
export function blockOf(entry: Entry): Record<string, unknown> {
  const block = own(contentOf(entry), "0");
  return isRecord(block) ? block : {};
}

/** A hook, progress or a result, as it shows under its call. */
export function detailOf(entry: Entry): Detail | undefined {
  const hook = hookAttachmentOf(entry);
  if (hook) {
    const label = `${nonEmpty(hook.hookEvent) ?? "hook"} ${String(hook.type).slice("hook_".length).replaceAll("_", " ")}`;
    return {
      kind: "hook",
      label,
      value: textOf(
        hook.content || own(hook.blockingError, "blockingError") || hook.message || hook.stderr || hook.stdout,
      ).trim(),
    };
  }
  if (entry.type === "progress") {
    const { hookEvent, command, output, message, type } = isRecord(entry.data)
      ? entry.data
      : ({} as Record<string, unknown>);
    return {
      kind: "progress",
      label: `${nonEmpty(hookEvent) ?? ""} progress`.trim(),
      value: textOf(output ?? command ?? message ?? type),
    };
  }
  const block = blockOf(entry);
  return String(block.type).endsWith("tool_result")
    ? { kind: "result", label: "result", value: block.content }
    : undefined;
}

/** An entry as a row of its own; undefined for the CLI's bookkeeping. */
export function headOf(entry: Entry): Pick<Row, "kind" | "label" | "text"> | undefined {
  const note = (label: unknown, content: unknown) => ({
    kind: "note" as const,
    label: String(label).replaceAll("_", " "),
    text: textOf(content),
  });
  const block = blockOf(entry);
  const detail = detailOf(entry);
  if (detail) return note(detail.label, detail.value);
  if (entry.type === "system")
    return note(
      entry.subtype ?? "system",
      entry.content ?? own(entry.error, "formatted") ?? own(entry.error, "message"),
    );
  if (own(entry.attachment, "type") === "queued_command")
    return { kind: "user", label: "user", text: textOf(own(entry.attachment, "prompt")) };
  if (block.type === undefined) return undefined;
  if (String(block.type).endsWith("tool_use"))
    return { kind: "call", label: String(block.name), text: inputSummary(block.input) };
  if (String(block.type).endsWith("thinking"))
    return { kind: "thinking", label: "thinking", text: textOf(block.thinking) };
  const aside =
    (entry.isCompactSummary && "summary") || (entry.isApiErrorMessage && "api error") || (entry.isMeta && "context");
  return aside
    ? note(aside, block)
    : { kind: entry.type as "user" | "assistant", label: entry.type!, text: textOf(block) };
}
