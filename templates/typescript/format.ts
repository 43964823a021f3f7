import "reflect-metadata";
import type { EntryReading, EntryWriting, HistoryFormat, JsonObject, Plugin } from "toolpact";
import { injectable } from "tsyringe";

const text = (value: unknown) => (typeof value === "string" ? value : "");

/** Conformance builds its histories from these, so give a prompt, a call and its result. */
const example = (description: string, entry: JsonObject, type: string) => ({
  description,
  op: "read",
  input: { entry },
  schema: { required: ["parts"], properties: { parts: { contains: { properties: { type: { const: type } } } } } },
});

/** Reads and writes a list of messages like those in its examples. */
@injectable()
class MyFormat implements HistoryFormat {
  readonly name = "speakers";
  readonly bodyField = "turns";
  readonly traits = { results: "separate" } as const;

  readonly examples = [
    example("a prompt", { speaker: "person", says: "List the files." }, "text"),
    example("a call", { speaker: "model", says: "", runs: [{ run: "r1", program: "ls", with: {} }] }, "call"),
    example("its result", { speaker: "program", run: "r1", gave: "a.txt" }, "result"),
  ];

  // Go by what an entry has, and that no other format has.
  recognises({ speaker }: JsonObject): boolean {
    return speaker === "person" || speaker === "model" || speaker === "program";
  }

  /** Says what an entry holds. Each part's path leads to the place where the entry stores it. */
  read(entry: JsonObject): EntryReading | undefined {
    if (!this.recognises(entry)) return undefined;
    if (entry.speaker === "program") {
      const isError = entry.failed === true;
      return { role: "user", parts: [{ type: "result", path: [], id: text(entry.run), content: entry.gave, isError }] };
    }
    const words = typeof entry.says === "string" ? [{ type: "text" as const, path: ["says"], text: entry.says }] : [];
    if (entry.speaker === "person") return { role: "user", parts: words };
    const calls = (Array.isArray(entry.runs) ? entry.runs : []).map((run, index) => ({
      type: "call" as const,
      path: ["runs", index],
      id: text(run?.run),
      name: text(run?.program),
      input: run?.with,
    }));
    return { role: "assistant", parts: [...words, ...calls] };
  }

  /** Makes the entry that reads as these parts. Start from what was `stored`, so that no other field is lost. */
  write({ role, parts, stored }: EntryWriting): JsonObject {
    const result = parts.find((part) => part.type === "result");
    if (result) {
      const failure = result.isError ? { failed: true } : {};
      return { ...stored, speaker: "program", run: result.id, gave: result.content, ...failure };
    }
    // A result that has no call becomes the person's words, and keeps none of a result's fields.
    const entry: JsonObject = stored?.speaker === "program" ? {} : { ...stored };
    entry.speaker = role === "assistant" ? "model" : "person";
    const words = parts.filter((part) => part.type === "text").map((part) => part.text);
    if (words.length > 0 || "says" in entry) entry.says = words.join("\n");
    const calls = parts.filter((part) => part.type === "call");
    if (calls.length > 0 || Array.isArray(entry.runs))
      entry.runs = calls.map((call) => ({
        ...(call.stored as JsonObject),
        run: call.id,
        program: call.name,
        with: call.input,
      }));
    return entry;
  }
}

export default { apiVersion: 1, name: "my-format", historyFormats: [MyFormat] } satisfies Plugin;
