import { build } from "esbuild";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";

const COMMON = { bundle: true, platform: "node", format: "cjs", target: "node20", metafile: true, logLevel: "error" };

/** A bundled command reads packs of one kind only. If it is given a plugin, the unbundled code runs. */
const without = (external) => ({
  name: "without",
  setup(bundler) {
    // commander loads child_process for a feature that is not used here, and that takes a fifth of Node's own start.
    bundler.onResolve({ filter: /^node:child_process$/ }, ({ path }) => ({ path, namespace: "unused" }));
    bundler.onLoad({ filter: /./, namespace: "unused" }, () => ({ contents: "" }));
    for (const filter of [
      /^(ajv$|ajv\/dist\/2020|jsonc-parser|resolve\.exports)|(mapping|ordering)-engine$|^#validators\/(mapping|reorderer)/,
      external,
    ])
      bundler.onResolve({ filter }, ({ path }) => ({ path, external: true }));
  },
});

const event = { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command: "npm test && cat a > b" } };
const COMMANDS = {
  hook: {
    entry: "hook",
    external: /pairing-engine$|^#validators\/pairer/,
    args: ["--policy", "examples/policy.json"],
    input: JSON.stringify(event),
  },
  pairs: {
    entry: "program",
    external: /policy-engine$|^#validators\/policy|^\.\/(check|conform|decide|hook|init|map|repair|timeline)$/,
    args: ["examples/parallel.transcript.jsonl"],
  },
};

/** unbash as CommonJS, which jest can load; and two commands as one file each, which starts sooner. */
export async function bundle() {
  const builds = [await build({ ...COMMON, entryPoints: ["unbash"], outfile: "dist/unbash.js" })];
  for (const [name, { entry, external, args, input }] of Object.entries(COMMANDS)) {
    builds.push(
      await build({
        ...COMMON,
        entryPoints: [`dist/cli/${entry}.js`],
        outfile: `dist/cli/${name}.bundle.js`,
        minify: true,
        legalComments: "none",
        plugins: [without(external)],
      }),
    );
    // A first run leaves its compiled code beside the bundle.
    execFileSync(process.execPath, ["dist/cli/bin.js", name, ...args], { input });
  }
  const inputs = builds.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  const folders = new Set(inputs.flatMap((file) => /^.*node_modules\/[^/]+/.exec(file) ?? []));
  const licences = [...folders].sort().map((folder) => {
    const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    return `${folder.split("/").at(-1)}\n\n${readFileSync(`${folder}/${file}`, "utf8")}`;
  });
  writeFileSync("dist/BUNDLED-LICENSES.txt", licences.join("\n\n---\n\n"));
}
