import type { EntryReading } from "../../history/entry-reading";
import type { HistoryFormat } from "../../history/history-format";
import type { JsonObject } from "../../json/record";
import type { Ask } from "../case";
import type { Declared } from "./protocol";

/**
 * Runs synchronous work with the format under test, which may be in another process. When the work needs an answer that
 * is not known yet, it is broken off, the format is asked, and the work starts again. Both are pure, so that is safe.
 */
export async function withAskedFormat<T>(
  { traits, relink }: Declared,
  ask: Ask,
  work: (format: HistoryFormat) => T,
): Promise<T> {
  const answers = new Map<string, unknown>();
  const unanswered: { key: string; op: string; input: JsonObject }[] = [];

  function answer<Result>(op: string, input: JsonObject): Result {
    const key = JSON.stringify([op, input]);
    if (answers.has(key)) return structuredClone(answers.get(key)) as Result;
    unanswered.push({ key, op, input });
    throw new Error(`the format has not been asked for this ${op} yet`);
  }

  const format: HistoryFormat = {
    name: "under-test",
    traits,
    recognises: (entry) => answer("recognises", { entry }),
    read: (entry) => answer<EntryReading | null>("read", { entry }) ?? undefined,
    write: (entry) => answer("write", { entry }),
  };
  if (relink) format.relink = (entry, target) => answer("relink", { entry, target });

  for (;;) {
    try {
      const result = work(format);
      if (unanswered.length === 0) return result;
    } catch (error) {
      if (unanswered.length === 0) throw error;
    }
    for (const { key, op, input } of unanswered.splice(0)) answers.set(key, await ask(op, input));
  }
}
