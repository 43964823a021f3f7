import { join } from "node:path";
import { isBlank, isCallOrResult } from "../../history/entry-parts";
import { flawsOf } from "../../history/part-flaws";
import { readJsonFile } from "../../io/json-document";
import type { JsonObject } from "../../json/record";
import { shown } from "../../json/schema";
import { repairHistory } from "../../repair/check-history";
import type { Change } from "../../repair/run-rules";
import { expectThat } from "../expect";
import { withAskedFormat } from "../harness/asked-format";
import type { Declared } from "../harness/protocol";
import type { TrialRepair } from "../harness/trial-repair";
import { SUITE_FOLDER } from "../spec";
import { examplesLaw, exchangeIn, messagesIn, type ReadEntry } from "./format-reading";
import { conversationOf, optionsFor, unlessRefused } from "./format-repair";
import { lawOver, type Law } from "./law";

/** One of conformance/agent-histories.json. */
type AgentHistory = { owner: string; shows: string; entries: JsonObject[] };

/** The laws that a repair, with this format, leaves a healthy history as it is. */
export function healthyLaws(entries: JsonObject[], provider: Declared): Law[] {
  const description = "a repair changes nothing in a healthy conversation of its examples";
  const ofExamples = examplesLaw(entries, "FORMAT-12", "healthy", description, async (samples, ask) => {
    const { call } = await exchangeIn(samples, ask);
    for (const turn of healthyTurns(await messagesIn(samples, ask), provider)) {
      const steps = turn[0]!.role === "assistant" ? ["words" as const, ...turn] : turn;
      const { history } = await conversationOf(steps, call.holder, provider, ask);
      const { changes } = await withAskedFormat(provider, ask, (format) =>
        unlessRefused("the repair", () => repairHistory(history, optionsFor(format))),
      );
      expectNoChange(changes, shown(history, 800));
    }
  });
  const { histories } = readJsonFile(join(SUITE_FOLDER, "agent-histories.json")) as { histories: AgentHistory[] };
  return [
    ofExamples,
    lawOver(histories, {
      id: "law/format/agent-histories",
      description: "if it takes a known agent's sessions, it follows what they take back",
      requirements: ["FORMAT-14"],
      skip: provider.module ? undefined : "a whole session is read only with a format that is a module",
      async check({ owner, shows, entries }, ask) {
        let recognised = 0;
        for (const entry of entries) if (await ask("recognises", { entry })) recognised++;
        if (recognised <= entries.length / 2) return;
        const { changes, refusal } = await ask<TrialRepair>("trialRepair", { history: entries });
        expectThat(!refusal, () => `it recognises a session of ${owner} with ${shows}, and refuses it: ${refusal}`);
        expectNoChange(changes, `a healthy session of ${owner} with ${shows}, which this format recognises`);
      },
    }),
  ];
}

/** Fails the case if a repair changed anything. */
export function expectNoChange(changes: readonly Change[], history: string): void {
  expectThat(changes.length === 0, () => `a repair makes the change ${shown(changes[0], 400)} in ${history}`);
}

/** Each example of words, and each of calls with the examples that answer them all. */
function healthyTurns(messages: ReadEntry[], { traits = {} }: Declared): ReadEntry[][] {
  // An example may be broken on purpose. If every call is, the fault is in how they are read.
  const whole = messages.filter(({ entry, parts }) =>
    parts.every((part) => (part.type === "text" && isBlank(part.text)) || !flawsOf(part, entry, traits)),
  );
  const healthy = whole.some((message) => idsOf(message, "call").length > 0) ? whole : messages;
  return healthy.flatMap((message) => {
    const { parts } = message;
    if (!parts.some(isCallOrResult))
      return parts.length > 0 && parts.every((part) => part.type === "text" && !isBlank(part.text)) ? [[message]] : [];
    const calls = idsOf(message, "call");
    if (calls.length === 0 || idsOf(message, "result").some((id) => !calls.includes(id))) return [];
    const turn = [message];
    let open = calls.filter((id) => !idsOf(message, "result").includes(id));
    const answers = healthy.filter((one) => idsOf(one, "call").length === 0 && idsOf(one, "result").length > 0);
    for (const answer of answers.toSorted((a, b) => idsOf(b, "result").length - idsOf(a, "result").length)) {
      const ids = idsOf(answer, "result");
      if (!ids.every((id) => open.includes(id))) continue;
      turn.push(answer);
      open = open.filter((id) => !ids.includes(id));
    }
    const entryIds = turn.flatMap(({ link }) => link?.id ?? []);
    return open.length === 0 && new Set(entryIds).size === entryIds.length ? [turn] : [];
  });
}

function idsOf({ parts }: ReadEntry, type: "call" | "result"): string[] {
  return parts.filter(isCallOrResult).flatMap((part) => (part.type === type ? [part.id] : []));
}
