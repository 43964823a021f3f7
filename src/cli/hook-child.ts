import { TextSource } from "../io/text-source";
import { causeOf } from "../text/cause";
import { jsonLine } from "../json/json-line";
import { POLICY_IS_LATE } from "./hook-deadline";
import { answerToFailure, notice } from "./hook-failure";
import { parseEvent, STDERR, write } from "./hook-io";
import { judge } from "./hook-judge";
import { POLICY_HAS_ENDED, type ChildReport, type ChildTask } from "./hook-parent";

/**
 * The process in which the hook runs plugins that are code. It is not bundled: a module's classes are injected only by
 * the tsyringe that it imports, and the bundle has a copy of its own.
 */
export async function runChild({ flags, channel }: ChildTask): Promise<void> {
  process.once("uncaughtException", (error) => {
    write(STDERR, notice(causeOf(error)));
    process.exit();
  });
  const report = (content: ChildReport) => write(channel, jsonLine(content));
  const line = parseEvent(new TextSource("-").text());
  const answer = await judge(line, flags, (plugins) => {
    if (!plugins.some(({ eventDialects }) => eventDialects?.length)) return;
    const run = { guards: true, line, plugins, from: flags.from };
    report({ ifLate: answerToFailure(POLICY_IS_LATE, run), ifEnded: answerToFailure(POLICY_HAS_ENDED, run) });
  });
  report({ answer });
  process.exit();
}
