import { defaults } from "../../container/defaults";
import { own, type JsonObject } from "../../json/record";
import { shown } from "../../json/schema";
import { suggest } from "../../text/suggest";
import { expectThat } from "../expect";
import type { Declared } from "../harness/protocol";
import { eventsOf, hostFieldsOf, isCloser } from "./dialect-samples";
import { lawOver, type Law } from "./law";

const END_OF_RUN = /^(session|run|agent|subagent)[ ._:/-]?(end|ended|stop|stopped|finished|done|closed)$/i;

/** The laws of how a dialect stands to the built-in ones, whose lines it is asked about first and whose words it must use. */
export function neighbourLaws(provider: Declared, set: readonly Declared[], lines: readonly JsonObject[]): Law[] {
  return [
    lawOver([{}], {
      id: "law/dialect/built-in-lines",
      description: "it leaves the lines of the built-in dialects to them, and names only a dialect that exists",
      requirements: ["DIALECT-14"],
      async check(_, ask) {
        const { dialects } = defaults();
        const names = [...dialects.map(({ name }) => name), ...set.flatMap(({ dialect }) => dialect ?? [])];
        const { runsHooksOf } = provider;
        expectThat(
          runsHooksOf === undefined || names.includes(runsHooksOf),
          () => `runsHooksOf names no dialect: ${shown(runsHooksOf)}. ${suggest(runsHooksOf!, names)}`,
        );
        // One that replaces a built-in dialect may, like that one, be wider than those after it.
        const place = dialects.findIndex(({ name }) => name === (provider.dialect ?? provider.name));
        for (const { name, examples = [] } of place < 0 ? dialects : dialects.slice(0, place)) {
          const theirs = examples.filter(({ op, schema }) => op === "recognises" && own(schema, "const") === true);
          for (const { input } of theirs)
            expectThat(
              !(await ask("recognises", input)),
              () => `it takes a line of the dialect "${name}" for its own: ${shown(input.line)}`,
            );
        }
      },
    }),
    lawOver(
      lines.map((line) => ({ line })),
      {
        id: "law/dialect/event-names",
        description: "the events that it makes have Claude's names, and the end of a run closes calls",
        requirements: ["DIALECT-12"],
        async check({ line }, ask) {
          const events = await eventsOf(line, ask);
          const fields = hostFieldsOf(line);
          for (const { hook_event_name, toolpact_bookkeeping } of events) {
            const isTheLines = fields.some(({ value }) => value === hook_event_name);
            const isKnown = defaults().dialects.some((dialect) => dialect.recognises({ hook_event_name }));
            expectThat(
              hook_event_name === undefined || isTheLines || isKnown || toolpact_bookkeeping,
              () => `${shown(hook_event_name)} is none of Claude Code's hook events, so nothing reads it`,
            );
          }
          expectThat(
            !events.some(isCloser) || (await ask("recognises", { line })),
            () => "it does not recognise this line, so the calls that it would close stay open",
          );
          const end = fields.find(({ value }) => typeof value === "string" && END_OF_RUN.test(value));
          expectThat(
            !end || events.some(isCloser),
            () => `${shown(end!.value)} gives no Stop, SubagentStop or SessionEnd, so its open calls stay open`,
          );
        },
      },
    ),
  ];
}
