import assert from "node:assert/strict";
import { fork } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import { runConformance } from "../../dist/conformance/index.js";
import { createToolpact } from "../../dist/index.js";
import { environment } from "./programs.mjs";
import { E2E, ROOT } from "./project.mjs";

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

/** A driver as the `host` of `runConformance`, less the tools named in `without`. */
export function hostOf(ask, without = []) {
  return (folder) => ({
    async listTools() {
      const tools = Object.entries(await ask("schemas")).filter(([name]) => !without.includes(name));
      return tools.map(([name, schema]) => ({ name, inputSchema: schema ?? undefined }));
    },
    async call(call) {
      // Only a command with a timeout, or one in the background, is held to a time.
      const isTimed = JSON.stringify(call.input).includes("sleep 4");
      const { text, isError, ms, neverRan } = await ask("call", folder, call, isTimed);
      return { content: text, isError, durationMs: ms, refused: neverRan };
    },
  });
}

/** The results of the suite's cases on a host. */
export async function resultsOn(host, plugin, only) {
  return (await runConformance(plugin, { host, only, hostTimeout: 120_000 })).results;
}

/** What went wrong in each result that fails or warns. */
export const problemsIn = (results) =>
  results.filter(({ status }) => !["passed", "skipped"].includes(status)).map(({ id, message }) => `${id}: ${message}`);

/** A plugin that changes only the names of tools and arguments, and calls that exact. */
export function renamingPlugin(toolNames, renames = {}) {
  const exact = (call) => ({ fidelity: "exact", calls: [call], notes: [] });
  const toHost = ({ name, input }) => {
    const renamed = Object.entries(input).map(([key, value]) => [
      renames[`${name}.${key}`] ?? renames[key] ?? key,
      value,
    ]);
    return exact({ name: toolNames[name] ?? name, input: Object.fromEntries(renamed) });
  };
  const tools = Object.entries(toolNames).map(([claude, host]) => ({ claude, host }));
  return { apiVersion: 1, name: "renames", toolMappings: [{ host: "renamed", tools, toHost, toClaude: exact }] };
}

/**
 * The proof for one host: its outcomes, its row in the docs beside the rename-only baseline, and its schemas.
 * `knownDrift` names the host's tools of which the suite is expected to report drift.
 */
export function describeHost({ label, host, driver, atLeast, renames, knownDrift = [] }) {
  describe(label, () => {
    const ask = startDriver(driver?.name ?? host, driver);
    const mapping = createToolpact().mapping(host);
    const right = (results) => results.filter(({ onHost }) => onHost?.isRight).length;

    test(`at least ${atLeast} of the 26 calls are right, none is silently wrong, and the docs say so`, async (t) => {
      const core = await resultsOn(hostOf(ask), host, ["host/core"]);
      const more = await resultsOn(hostOf(ask), host, ["host/more"]);
      const toolNames = Object.fromEntries(mapping.tools.map(({ claude }) => [claude, mapping.toHostName(claude)]));
      const renamed = await resultsOn(hostOf(ask), renamingPlugin(toolNames, renames), ["host/core"]);
      const quiet = renamed.filter(({ onHost }) => !onHost.isRight && onHost.isError === false).length;
      const row = `| ${label} | ${right(renamed)} | ${quiet} | ${right(core)} | ${problemsIn(core).length} | ${right(more)} |`;
      t.diagnostic(row);
      for (const { id, onHost } of [...core, ...more])
        if (!onHost?.isRight) t.diagnostic(`${id}: ${onHost?.declared ?? "wrong"}`);
      assert.deepEqual(problemsIn([...core, ...more]), []);
      assert.ok(right(core) >= atLeast);
      assert.ok(
        readFileSync(join(ROOT, "docs/reference/hosts.md"), "utf8").includes(row),
        `docs/reference/hosts.md should have ${row}`,
      );
    });

    test("with no shell, no search is silently wrong", async () => {
      const noShell = hostOf(ask, [mapping.toHostName("Bash")]);
      const results = await resultsOn(noShell, host, ["host/*/grep-*", "host/*/glob-*"]);
      // A host that searches only through its shell runs nothing here, and the suite says so.
      assert.deepEqual(problemsIn(results.filter(({ id }) => id !== "set/checked")), []);
    });

    test("the pack's schemas are the host's", async () => {
      const results = await resultsOn(hostOf(ask), host, ["HOST-2"]);
      const isKnown = ({ id }) => knownDrift.includes(id.split("/").at(-1));
      assert.deepEqual(problemsIn(results.filter((result) => !isKnown(result))), []);
      assert.equal(problemsIn(results.filter(isKnown)).length, knownDrift.length);
    });
  });
}
