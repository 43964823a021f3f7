import { build } from "esbuild";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";

const COMMON = { bundle: true, platform: "node", format: "cjs", target: "node20", metafile: true, logLevel: "error" };

/** Leaves out of the hook's bundle what a call with a JSON policy seldom or never needs. */
const slim = {
  name: "slim",
  setup(bundler) {
    // commander loads child_process for a feature that is not used here, and that takes a fifth of Node's own start.
    bundler.onResolve({ filter: /^node:child_process$/ }, ({ path }) => ({ path, namespace: "unused" }));
    bundler.onLoad({ filter: /./, namespace: "unused" }, () => ({ contents: "" }));
    const loadedOnDemand = /^(ajv$|ajv\/dist\/2020|ajv-formats|jsonc-parser|resolve\.exports)/;
    const otherKinds = /^#validators\/(mapping|pairer|reorderer|dialect)|\/built-in-formats$/;
    const mappingPacks = /^#packs\/(codex|gemini-cli|opencode|pi)$/;
    for (const filter of [loadedOnDemand, otherKinds, mappingPacks])
      bundler.onResolve({ filter }, ({ path }) => ({ path, external: true }));
  },
};

const command = "git push -u origin main && npm test 2>&1 | tail -3 && cat a > b";
const event = { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command } };

/** unbash as CommonJS, which jest can load; and the hook as one file, which starts sooner. */
export async function bundle() {
  const builds = [
    await build({ ...COMMON, entryPoints: ["unbash"], outfile: "dist/unbash.js" }),
    await build({
      ...COMMON,
      entryPoints: ["dist/cli/hook.js"],
      outfile: "dist/cli/hook.bundle.js",
      minify: true,
      legalComments: "none",
      plugins: [slim],
    }),
  ];
  // A first run leaves its compiled code beside the bundle.
  const policies = ["--policy", "examples/policy.json", "--policy", "guardrails"];
  execFileSync(process.execPath, ["dist/cli/bin.js", "hook", ...policies], { input: JSON.stringify(event) });
  const inputs = builds.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  const folders = new Set(inputs.flatMap((file) => /^.*node_modules\/[^/]+/.exec(file) ?? []));
  const licences = [...folders].sort().map((folder) => {
    const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    return `${folder.split("/").at(-1)}\n\n${readFileSync(`${folder}/${file}`, "utf8")}`;
  });
  writeFileSync("dist/BUNDLED-LICENSES.txt", licences.join("\n\n---\n\n"));
}
