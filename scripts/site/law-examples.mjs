// Finds a real example of each law by running the suite. This takes seconds and runs faulty plugins, so it is a worker.
import fc from "fast-check";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { parentPort } from "node:worker_threads";
import { targetOf } from "../../dist/conformance/harness/open-harness.js";
import { runConformance } from "../../dist/conformance/index.js";
import { lawsOf } from "../../dist/conformance/laws/index.js";
import { failureLines } from "../../dist/conformance/reporters/failure-lines.js";
import { LAWS } from "../spec/cases.mjs";

const MUTANTS = "conformance/mutants";
/** How many providers' laws, and how many inputs of each, are tried for a passing example. */
const MOST_TRIED = { laws: 12, inputs: 8 };
/** The characters of JSON that are still worth reading. */
const READABLE = 3000;

const require = createRequire(import.meta.url);

/** Whether an id is that of a listed law, in whose own id capitals stand for any tool or argument. */
function isInstance(id, listed) {
  return new RegExp(`^${listed.id.replace(/HOST_TOOL|TOOL|ARGUMENT/g, "[^/]+")}$`).test(id);
}

/** For each law that a mutant of its requirement breaks: that mutant, and what the suite prints of it. */
async function failures() {
  const examples = new Map();
  for (const name of readdirSync(MUTANTS).sort()) {
    const [requirement] = name.split(".");
    const wanted = LAWS.filter(({ id, requirements }) => requirements.includes(requirement) && !examples.has(id));
    if (wanted.length === 0) continue;
    const file = `${MUTANTS}/${name}`;
    const { results } = await runConformance([require(resolve(file))], { only: [requirement], timeout: Infinity });
    const broken = results.filter(({ status }) => status === "failed" || status === "warned");
    for (const law of wanted) {
      const result = broken.find(({ id }) => isInstance(id, law));
      if (!result) continue;
      const failure = { file, source: readFileSync(file, "utf8"), id: result.id, lines: failureLines(result) };
      examples.set(law.id, { failure });
    }
  }
  return examples;
}

/** Each law that the built-ins and the sound policies are held to, with the means to ask its provider. */
async function lawsOfSoundProviders() {
  const policies = readdirSync(join(MUTANTS, "sound")).filter((name) => name.startsWith("policy"));
  const sets = [[], ...policies.map((name) => [require(resolve(MUTANTS, "sound", name))])];
  const harnesses = await Promise.all(sets.map((plugins) => targetOf(plugins, { timeout: Infinity }).open()));
  return harnesses.flatMap((harness) => {
    const { providers } = harness.declaration;
    return providers.flatMap((provider, index) =>
      lawsOf(provider, providers).flatMap((law) => (law.skip ? [] : [{ law, harness, index, name: provider.name }])),
    );
  });
}

/** Runs a law on one input, and gives what it asked last. It gives nothing if the law did not hold, or asked nothing. */
async function trial({ law, harness, index, name }, input) {
  const exchanges = [];
  async function ask(op, asked, provider = index) {
    const reply = await harness.ask({ provider, op, input: asked });
    if ("error" in reply) throw new Error(reply.error);
    exchanges.push({ op, asked, answer: reply.result ?? null });
    return reply.result;
  }
  const held = await law.check(input, ask).then(
    () => true,
    () => false,
  );
  return held && exchanges.length > 0 ? [{ provider: name, input, calls: exchanges.length, ...exchanges.at(-1) }] : [];
}

/** Of the readable trials, the one with the most calls, since a law returns early on an input that does not concern it. */
async function pass(listed, soundLaws) {
  const trials = [];
  for (const sound of soundLaws.filter(({ law }) => isInstance(law.id, listed)).slice(0, MOST_TRIED.laws)) {
    const { law } = sound;
    const inputs = law.only?.() ?? law.listed ?? fc.sample(law.inputs(), { seed: 1, numRuns: MOST_TRIED.inputs });
    for (const input of inputs.slice(0, MOST_TRIED.inputs))
      trials.push(...(await trial(sound, JSON.parse(JSON.stringify(input)))));
  }
  const sizeOf = (one) => JSON.stringify(one).length;
  const readable = trials.filter((one) => sizeOf(one) <= READABLE);
  if (readable.length > 0) return readable.sort((a, b) => b.calls - a.calls)[0];
  throw new Error(`${listed.id} has no example for the site: add a mutant that breaks it to ${MUTANTS}/`);
}

const examples = await failures();
const soundLaws = await lawsOfSoundProviders();
for (const law of LAWS) if (!examples.has(law.id)) examples.set(law.id, { pass: await pass(law, soundLaws) });
parentPort.postMessage(examples);
