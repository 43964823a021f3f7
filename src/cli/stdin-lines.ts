import { TextSource } from "../io/text-source";
import { jsonLine, parseLine } from "../json/json-line";
import { isRecord, type JsonObject } from "../json/record";
import { print, warn } from "./output";

/**
 * Answers each JSON line of stdin with one line, at once, so that a program can keep the command open and ask.
 * A line that is no call is reported and gets `refusal`, so that the answers stay in step.
 */
export async function answerLines(
  nameField: string,
  answer: (call: JsonObject) => unknown,
  refusal: (problem: string) => unknown,
): Promise<void> {
  for (const read of new TextSource("-").lines()) {
    const line = parseLine(read.number, read.text());
    if (!line) continue;
    const { value, fault } = line;
    if (isRecord(value) && typeof value[nameField] === "string" && isRecord(value.input)) {
      await print([jsonLine(answer(value))]);
      continue;
    }
    const problem = `line ${read.number}: ${fault?.problem ?? `expected {"${nameField}": "…", "input": {…}}`}`;
    warn(`stdin: ${problem}`);
    process.exitCode = 2;
    await print([jsonLine(refusal(problem))]);
  }
}
