import { readJsonLines } from "../io/json-lines";
import { TextSource } from "../io/text-source";
import { isRecord, type JsonObject } from "../json/record";
import { jsonLine } from "../text/printable";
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
  for (const { line, value, fault } of readJsonLines(new TextSource("-"))) {
    const isCall = isRecord(value) && typeof value[nameField] === "string" && isRecord(value.input);
    const problem = `line ${line}: ${fault?.problem ?? `expected {"${nameField}": "…", "input": {…}}`}`;
    if (!isCall) {
      warn(`stdin: ${problem}`);
      process.exitCode = 2;
      await print([jsonLine(refusal(problem))]);
      continue;
    }
    await print([jsonLine(answer(value))]);
  }
}
