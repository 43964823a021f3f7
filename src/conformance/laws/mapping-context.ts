import { shown } from "../../json/schema";
import { CaseSkipped } from "../case";
import { expectSame, expectThat } from "../expect";
import type { Law } from "./law";
import { probeLaw, slotsIn, slotsOf, type Probe } from "./mapping-probes";
import type { ToolSide } from "./tool-side";

/** The laws on what a translation may take from outside its call: the context, and nothing else. */
export function contextLaws(side: ToolSide): Law[] {
  const folder = side.about("cwd", "MAP-25", "a relative path starts from the context's cwd");
  const memory = side.about("no-memory", "ALL-1", "nothing of one call shows in the next");
  const switches = side.about("host-tools", "MAP-26", "it calls no tool that is switched off");
  return [
    probeLaw(side, folder, checkFolder),
    probeLaw(side, memory, (probe) => checkMemory(side, probe)),
    ...(side.direction === "toHost" ? [probeLaw(side, switches, checkSwitches)] : []),
  ];
}

async function checkFolder({ call, context, base, translate }: Probe): Promise<void> {
  const words = slotsOf(call.input).flatMap(({ value }) => (/^w\d+$/.test(String(value)) ? [String(value)] : []));
  for (const word of words) {
    const absolute = slotsIn(base)
      .map(({ value }) => String(value))
      .find((text) => text.startsWith("/") && text.endsWith(`/${word}`) && !text.includes(" "));
    if (absolute === undefined) continue;
    for (const cwd of ["/other/place", undefined]) {
      const translation = await translate(call, { ...context, cwd });
      expectThat(
        !slotsIn(translation).some(({ value }) => value === absolute),
        () =>
          `the path "${word}" becomes "${absolute}" both with the cwd ${shown(context?.cwd)} and with ${shown(cwd)}`,
      );
    }
  }
}

async function checkMemory(side: ToolSide, { call, context, translate, vary }: Probe): Promise<void> {
  const required = Object.entries(call.input).filter(([name]) => side.required.includes(name));
  const least = { ...call, input: Object.fromEntries(required) };
  const before = await translate(least, context);
  await vary(["x_unknown"], JSON.stringify(call.input));
  expectSame(before, await translate(least, context), `after ${shown(call)}, ${shown(least)} gave another result `);
}

/** A mapping that never reads `hostTools` suits a host whose tools are always on, so the report only says so. */
async function checkSwitches({ call, context, base, translate }: Probe): Promise<void> {
  const off = base.calls.at(-1)!.name;
  const hostTools = (context?.hostTools ?? []).filter((name) => name !== off);
  const isCalled = async (on: string[]) =>
    (await translate(call, { ...context, hostTools: on })).calls.some(({ name }) => name === off);
  const isAlwaysCalled = await isCalled(["x_other"]);
  if (!(await isCalled(hostTools))) return;
  if (isAlwaysCalled) throw new CaseSkipped("it does not read hostTools, so it takes each tool to be on");
  expectThat(false, () => `it calls ${off}, though hostTools is ${shown(hostTools)}`);
}
