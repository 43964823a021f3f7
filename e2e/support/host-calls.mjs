import assert from "node:assert/strict";
import { fork } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import { createToolpact } from "../../dist/index.js";
import { environment } from "./programs.mjs";
import { E2E, ROOT, scratch } from "./project.mjs";

const [BASE, MORE] = ["tool-calls", "more-calls"].map((name) =>
  JSON.parse(readFileSync(join(E2E, `data/${name}.json`), "utf8")),
);
export const CALLS = { base: BASE.calls, more: MORE.calls };

/** Starts a host's driver, and gives a function that asks it. */
export function startDriver(name, { node, args = [] } = {}) {
  const child = fork(join(E2E, `drivers/${name}.mjs`), args, {
    execPath: node,
    execArgv: [],
    env: environment(),
    stdio: ["ignore", "ignore", "pipe", "ipc"],
  });
  const said = child.stderr.toArray();
  const died = once(child, "exit").then(async () => assert.fail(`the ${name} driver ended: ${await said}`));
  died.catch(() => {});
  after(() => child.disconnect());
  return async (method, ...values) => {
    child.send({ method, args: values });
    return (await Promise.race([once(child, "message"), died]))[0];
  };
}

/** Runs each call on fresh files, and says of each what was declared and what, if anything, went wrong. */
export async function outcomes(ask, calls, translate) {
  const all = [];
  for (const { id, call, expect } of calls) {
    const root = scratch({ ...BASE.fixture, ...(CALLS.more.some((one) => one.id === id) && MORE.fixture) });
    const { fidelity, calls: translated } = translate(
      JSON.parse(JSON.stringify(call).replaceAll("{root}", root)),
      root,
    );
    const results = [];
    for (const one of translated) results.push(await ask("call", root, one, Boolean(expect.maxMs)));
    const isError = results.some((result) => result.isError);
    all.push({
      id,
      fidelity,
      isError,
      fault: results.length === 0 ? "not run" : faultOf(results, isError, expect, root),
    });
  }
  return all;
}

function faultOf(results, isError, { includes = [], excludes = [], files = {}, maxMs, ...expect }, root) {
  const text = results
    .map((result) => result.text)
    .join("\n")
    .replaceAll(root, "");
  const content = (file) => (existsSync(join(root, file)) ? readFileSync(join(root, file), "utf8") : null);
  const fault = [
    results.some((result) => result.neverRan) && "the host refused it",
    expect.isError !== null && isError !== expect.isError && `isError is ${isError}`,
    ...includes.map((part) => !text.includes(part) && `lacks ${part}`),
    ...excludes.map((part) => text.includes(part) && `has ${part}`),
    ...Object.entries(files).map(
      ([file, expected]) => content(file) !== expected && `${file} is ${JSON.stringify(content(file))}`,
    ),
    results.reduce((sum, result) => sum + result.ms, 0) > maxMs && "too slow",
  ].find(Boolean);
  return fault && `${fault}: ${text.slice(0, 300)}`;
}

/** A schema without its prose. */
export function bare(schema, isProperties = false) {
  if (typeof schema !== "object" || schema === null || Array.isArray(schema)) return schema;
  const entries = Object.entries(schema).filter(
    ([key]) => isProperties || !["description", "title", "$schema"].includes(key),
  );
  return Object.fromEntries(entries.map(([key, value]) => [key, bare(value, !isProperties && key === "properties")]));
}

/** The proof for one host: its outcomes, its row in the docs beside the rename-only baseline, and its schemas. */
export function describeHost({ label, host, driver, atLeast, renames, knownDrift = (schemas) => schemas }) {
  describe(label, () => {
    const ask = startDriver(driver?.name ?? host, driver);
    const mapping = createToolpact().mapping(host);
    const hostTools = mapping.tools.map((tool) => tool.host);
    const withTools = (tools) => (call, cwd) => mapping.toHost(call, { cwd, hostTools: tools });
    const renameOnly = ({ name, input }) => {
      const renamed = Object.entries(input).map(([key, value]) => [
        renames[`${name}.${key}`] ?? renames[key] ?? key,
        value,
      ]);
      return { fidelity: "exact", calls: [{ name: mapping.toHostName(name), input: Object.fromEntries(renamed) }] };
    };
    const right = (all) => all.filter(({ fault }) => !fault).length;
    const silentlyWrong = (all) => all.filter(({ fault, fidelity }) => fault && fidelity === "exact");

    test(`at least ${atLeast} of the 26 calls are right, none is silently wrong, and the docs say so`, async (t) => {
      const base = await outcomes(ask, CALLS.base, withTools(hostTools));
      const more = await outcomes(ask, CALLS.more, withTools(hostTools));
      const renamed = await outcomes(ask, CALLS.base, renameOnly);
      const quiet = renamed.filter(({ fault, isError }) => fault && !isError).length;
      const row = `| ${label} | ${right(renamed)} | ${quiet} | ${right(base)} | ${silentlyWrong(base).length} | ${right(more)} |`;
      t.diagnostic(row);
      for (const { id, fidelity, fault } of [...base, ...more]) if (fault) t.diagnostic(`${id}: ${fidelity}`);
      assert.deepEqual(silentlyWrong([...base, ...more]), []);
      assert.ok(right(base) >= atLeast);
      assert.ok(readFileSync(join(ROOT, "docs/hosts.md"), "utf8").includes(row), `docs/hosts.md should have ${row}`);
    });

    test("with no shell, no search is silently wrong", async () => {
      const searches = [...CALLS.base, ...CALLS.more].filter(({ call }) => /^(Grep|Glob)$/.test(call.name));
      const noShell = withTools(hostTools.filter((name) => name !== mapping.toHostName("Bash")));
      const exactOnly = (call, cwd) =>
        noShell(call, cwd).fidelity === "exact" ? noShell(call, cwd) : { fidelity: "lossy", calls: [] };
      assert.deepEqual(silentlyWrong(await outcomes(ask, searches, exactOnly)), []);
    });

    test("the pack's schemas are the host's", async () => {
      const real = await ask("schemas");
      const packed = knownDrift(
        structuredClone(Object.fromEntries(mapping.tools.map((tool) => [tool.host, tool.schemas.host]))),
      );
      for (const name of hostTools) assert.deepEqual(packed[name], bare(real[name]), name);
    });
  });
}
