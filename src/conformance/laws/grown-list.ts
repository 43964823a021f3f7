import { own, type JsonObject } from "../../json/record";
import { isClaimed } from "../case";
import { expectSame } from "../expect";
import { fits } from "../fixture";
import type { Declared } from "../harness/protocol";
import { loadFixtures } from "../load-fixtures";
import { lawOver, type Law } from "./law";
import { follow, samplesOf, type Path } from "./samples";

/** Where the operations have the arrays that a provider is handed. */
const LISTS: Path[] = [["events"], ["entries"], ["tail"], ["messages"], ["lines"], ["context", "hostTools"]];

/** A list costs a call for each of its items. */
const LONGEST_LIST = 20;
const MOST_REQUESTS = 30;

/** The law that finds a cache which goes by an array's identity. A provider that is handed no array has none. */
export function grownListLaws(provider: Declared): Law[] {
  const trials = requestsOf(provider).flatMap(({ op, input }) =>
    LISTS.filter((path) => {
      const length = own(follow(input, path), "length");
      return typeof length === "number" && length > 0 && length <= LONGEST_LIST;
    }).map((grows) => ({ op, input, grows })),
  );
  // Another program parses each request, so it never sees one array twice.
  if (trials.length === 0 || !provider.module) return [];
  const step = Math.ceil(trials.length / MOST_REQUESTS);
  return [
    lawOver(
      trials.filter((_, index) => index % step === 0),
      {
        id: `law/${provider.kind}/grown-list`,
        description: "an array that has grown since the last call gives what a fresh copy gives",
        requirements: ["ALL-8"],
        async check({ op, input, grows }, ask) {
          const fresh = await ask(op, input);
          const grown = await ask(op, { ...input, trial: { grows } });
          expectSame(fresh, grown, `called again as its ${grows.at(-1)} grew, ${op} differs from a fresh call `);
        },
      },
    ),
  ];
}

function requestsOf(provider: Declared): { op: string; input: JsonObject }[] {
  if (provider.kind === "format" && provider.reader)
    return [{ op: "readAll", input: { entries: samplesOf(provider, "read", "entry") } }];
  if (provider.kind === "mapping") {
    const { tools = [], examples = [] } = provider;
    const context = { hostTools: [...new Set(tools.map(({ host }) => host))] };
    const calls = examples.filter(({ op }) => op === "toHost").map(({ input }) => input.call);
    return [...calls, ...tools.map(({ claude }) => ({ name: claude, input: {} }))].map((call) => ({
      op: "toHost",
      input: { call, context },
    }));
  }
  const fixtures = loadFixtures().filter(
    (one) => one.scope !== "set" && fits(one, provider) && isClaimed(one, provider),
  );
  // A tracker is handed one event at a time.
  return fixtures.flatMap(({ op, input }) => (op && op !== "track" && op !== "release" ? [{ op, input }] : []));
}
