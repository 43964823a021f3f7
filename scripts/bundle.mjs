import { build } from "esbuild";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";

const COMMON = { bundle: true, platform: "node", format: "cjs", target: "node20", metafile: true, logLevel: "error" };

/** The hook reads only policy packs, unless it is given a plugin, which gets the unbundled code. */
const notForTheHook = {
  name: "not-for-the-hook",
  setup(bundler) {
    // commander loads child_process for a feature that is not used here, and that takes a fifth of Node's own start.
    bundler.onResolve({ filter: /^node:child_process$/ }, ({ path }) => ({ path, namespace: "unused" }));
    bundler.onLoad({ filter: /./, namespace: "unused" }, () => ({ contents: "" }));
    bundler.onResolve(
      {
        filter:
          /^(ajv|jsonc-parser|resolve\.exports)|(mapping|pairing|ordering)-engine$|^#validators\/(mapping|pairer|reorderer)/,
      },
      ({ path }) => ({ path, external: true }),
    );
  },
};

/** unbash as CommonJS, which jest can load; and the hook as one file, which starts sooner. */
export async function bundle() {
  const unbash = await build({ ...COMMON, entryPoints: ["unbash"], outfile: "dist/unbash.js" });
  const hook = await build({
    ...COMMON,
    entryPoints: ["dist/cli/hook.js"],
    outfile: "dist/cli/hook.bundle.js",
    minify: true,
    legalComments: "none",
    plugins: [notForTheHook],
  });
  // A first run leaves its compiled code beside the bundle.
  const event = { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command: "npm test && cat a > b" } };
  execFileSync(process.execPath, ["dist/cli/bin.js", "hook", "--policy", "examples/policy.json"], {
    input: JSON.stringify(event),
  });
  const inputs = Object.keys({ ...unbash.metafile.inputs, ...hook.metafile.inputs });
  const folders = new Set(inputs.flatMap((file) => /^.*node_modules\/[^/]+/.exec(file) ?? []));
  const licences = [...folders].sort().map((folder) => {
    const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    return `${folder.split("/").at(-1)}\n\n${readFileSync(`${folder}/${file}`, "utf8")}`;
  });
  writeFileSync("dist/BUNDLED-LICENSES.txt", licences.join("\n\n---\n\n"));
}
