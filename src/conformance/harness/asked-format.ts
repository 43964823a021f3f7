import type { EntryReading } from "../../history/entry-reading";
import type { HistoryFormat } from "../../history/history-format";
import type { JsonObject } from "../../json/record";
import type { Ask } from "../case";
import type { Declared } from "./protocol";
import { withAnswers, type Question } from "./with-answers";

/** Runs synchronous work with the format under test, which may be in another process. */
export function withAskedFormat<T>(
  { traits, relink }: Declared,
  ask: Ask,
  work: (format: HistoryFormat) => T,
): Promise<T> {
  return withAnswers(
    ({ op, input }: Question) => ask(op, input),
    (answerTo) => {
      const answer = <Result>(op: string, input: JsonObject) => answerTo({ op, input }) as Result;
      const format: HistoryFormat = {
        name: "under-test",
        traits,
        recognises: (entry) => answer("recognises", { entry }),
        read: (entry) => answer<EntryReading | null>("read", { entry }) ?? undefined,
        write: (entry) => answer("write", { entry }),
      };
      if (relink) format.relink = (entry, target) => answer("relink", { entry, target });
      return work(format);
    },
  );
}
