import { shown } from "../../json/schema";
import type { MappedTool, Translation } from "../../mapping/tool-mapping";
import { causeOf } from "../../text/cause";
import { CaseSkipped, type Ask, type Case, type Verdict } from "../case";
import { expectThat } from "../expect";
import type { Declared } from "../harness/protocol";
import { translate, translateResult } from "../laws/translate";
import { differenceFor } from "./declared-difference";
import type { HostResult } from "./host";
import { callIn, type HostFixture } from "./host-fixtures";
import type { HostRunner } from "./host-runner";
import { faultsOf } from "./outcome";
import { driftOf } from "./schema-drift";
import { inScratchFolder } from "./scratch-folder";
import { wayBackCases } from "./way-back/way-back-cases";

/** The version of the spec that added the cases on a host. */
export const HOST_SINCE = "1.1";

/** The cases that hold a mapping to its real host: a call for each fixture, and each tool's schema and way back. */
export function hostCases(mapping: Declared, host: HostRunner, fixtures: readonly HostFixture[]): Case[] {
  const calls = fixtures.map((fixture): Case => ({
    id: fixture.id,
    description: `on the host, ${fixture.description}`,
    requirements: ["HOST-1"],
    since: HOST_SINCE,
    run: (ask) => inScratchFolder(fixture.files, (folder) => runCall({ fixture, folder, mapping, host, ask })),
  }));
  const tools = mapping.tools ?? [];
  const schemas = [...new Set(tools.map((tool) => tool.host))].map((name): Case => ({
    id: `host/schema/${name}`,
    description: `the host has ${name}, with the mapping's schema`,
    requirements: ["HOST-2"],
    since: HOST_SINCE,
    run: () => checkSchema(name, tools, host),
  }));
  return [...calls, ...schemas, ...wayBackCases(mapping, host)];
}

async function checkSchema(name: string, tools: readonly MappedTool[], host: HostRunner): Promise<void> {
  const entries = tools.filter((tool) => tool.host === name);
  const real = await host.tools();
  const drift = entries.map((tool) => driftOf(tool, real)).find(Boolean);
  expectThat(drift === undefined, () => drift!);
  if (entries.every(({ schemas }) => schemas?.host === undefined))
    throw new CaseSkipped("the mapping has no schema of the host's tool");
  if (real.find((tool) => tool.name === name)!.inputSchema === undefined)
    throw new CaseSkipped("the host gives no schema of the tool");
}

interface Trial {
  fixture: HostFixture;
  folder: string;
  mapping: Declared;
  host: HostRunner;
  ask: Ask;
}

async function runCall({ fixture, folder, mapping, host, ask }: Trial): Promise<Verdict> {
  const call = callIn(folder, fixture);
  const hostTools = (await host.tools()).map(({ name }) => name);
  const context = { cwd: folder, hostTools };
  const entries = (mapping.tools ?? []).filter(({ claude }) => claude === call.name);
  // One provider passes on a tool that it doesn't list; the composed mapping is what calls that unsupported.
  const translation: Translation =
    entries.length === 0 && !hostTools.includes(call.name)
      ? { fidelity: "unsupported", calls: [], notes: [`the mapping has no ${call.name}`] }
      : await translate(ask, "toHost", call, context);
  const { fidelity, calls, notes } = translation;
  // The same run gives the same report, whatever its folders were called.
  const told = (lines: string[]) => lines.join("\n").replaceAll(folder, "{root}");
  if (fidelity === "unsupported")
    return { status: "skipped", message: told([notes.join(" ")]), onHost: { isRight: false, declared: fidelity } };

  const input = { call: fixture.call };
  const sent = `sent: ${shown(calls, 1200)}`;
  const failed = (problem: string): Verdict => ({
    status: "failed",
    message: told([problem, sent]),
    input,
    onHost: { isRight: false },
  });
  const missing = calls.find(({ name }) => !hostTools.includes(name));
  if (missing) return failed(`the host has no tool "${missing.name}"`);
  let given: HostResult;
  try {
    given = await host.run(folder, calls);
  } catch (error) {
    return failed(`the host gave no result: ${causeOf(error)}`);
  }

  const raw = { content: given.content, isError: given.isError };
  const { content, isError } = mapping.resultToClaude
    ? await translateResult(ask, { call, result: raw, context })
    : raw;
  const result = { ...given, content, isError };
  const faults = faultsOf(fixture, result, folder);
  const onHost = { isRight: faults.length === 0, isError: Boolean(result.isError) };
  if (fidelity === "lossy")
    return {
      status: "skipped",
      message: told([notes.join(" "), ...faults]),
      onHost: { ...onHost, declared: fidelity },
    };
  if (onHost.isRight) return { status: "passed", onHost };

  const onlyLacksError = faultsOf(fixture, { ...result, isError: true }, folder).length === 0;
  const difference = differenceFor(mapping.tools ?? [], { fixture, calls, onlyLacksError });
  if (difference?.declared) {
    const message = told([`${difference.situation}: ${difference.declared}`, ...faults]);
    return { status: "skipped", message, onHost: { ...onHost, declared: "difference" } };
  }
  const lines = ["the translation is exact, but:", ...faults, sent, `output: ${shown(told([result.content]), 400)}`];
  if (difference)
    lines.push(
      `If no translation can mend this, declare "${difference.situation}" in the differences of ${difference.tool}.`,
    );
  return { status: "failed", message: told(lines), input, onHost };
}
