import { build } from "esbuild";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { moduleName } from "./module-name.mjs";

const COMMON = { bundle: true, platform: "node", format: "cjs", target: "node20", metafile: true, logLevel: "error" };

/**
 * Modules of Node's that are slow to load and seldom needed, each with the one function that is used of it. Only a plugin
 * that is a package needs the first, and only one that is code needs the second.
 */
const DEFERRED = { "node:module": "createRequire", "node:child_process": "spawn" };

/** Leaves out of a bundle what its command never needs. */
const slim = {
  name: "slim",
  setup(bundler) {
    // commander loads child_process for a feature that is not used here, and that takes a fifth of Node's own start.
    bundler.onResolve({ filter: /^node:child_process$/ }, ({ path, importer }) =>
      importer.includes("commander") ? { path, namespace: "unused" } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: "unused" }, () => ({ contents: "" }));
    bundler.onResolve({ filter: /^node:/ }, ({ path, namespace }) => {
      if (path in DEFERRED)
        return namespace === "deferred" ? { path, external: true } : { path, namespace: "deferred" };
    });
    bundler.onLoad({ filter: /./, namespace: "deferred" }, ({ path }) => ({
      contents: `export const ${DEFERRED[path]} = (...args) => require("${path}").${DEFERRED[path]}(...args);`,
    }));
    // To load node:process is to copy all that the global one holds.
    bundler.onResolve({ filter: /^node:process$/ }, ({ path }) => ({ path, namespace: "global" }));
    bundler.onLoad({ filter: /./, namespace: "global" }, () => ({ contents: "module.exports = process;" }));
    // Only conformance runs a pack's examples.
    bundler.onLoad({ filter: /[\\/]packs[\\/][\w-]+\.json$/ }, ({ path }) => {
      const pack = JSON.parse(JSON.parse(readFileSync(path, "utf8")));
      for (const holder of [pack, ...(pack.rules ?? []), ...(pack.tools ?? [])]) delete holder.examples;
      return { contents: JSON.stringify(JSON.stringify(pack)), loader: "json" };
    });
  },
};

/** Leaves modules to be loaded from their own files, if they are needed at all. */
const without = (...filters) => ({
  name: "without",
  setup(bundler) {
    for (const filter of filters) bundler.onResolve({ filter }, ({ path }) => ({ path, external: true }));
  },
});

const LOADED_ON_DEMAND = /^(ajv$|ajv\/dist\/2020|ajv-formats|jsonc-parser|lossless-json|resolve\.exports)/;
const OTHER_KINDS = /^#validators\/(mapping|pairer|reorderer|dialect)|\/built-in-formats$/;
const AGENT_PARTS = /^\.\/(format|sessions|setup|trial)$/;

/**
 * Makes an import of each `require` of a source file that is in the bundle anyway. Otherwise esbuild wraps that file, and
 * each one that it imports, in a function of its own, and two hundred of those cost more than they put off.
 */
const inOneScope = {
  name: "in-one-scope",
  setup(bundler) {
    bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => {
      const imports = [];
      const code = readFileSync(path, "utf8").replace(/\brequire\("(\.[^"]+)"\)/g, (call, id) => {
        if (OTHER_KINDS.test(id) || AGENT_PARTS.test(id)) return call;
        const name = `required${imports.length}`;
        imports.push(`import * as ${name} from "${id}";`);
        return name;
      });
      return { contents: [code, ...imports].join("\n"), loader: "ts" };
    });
  },
};

/** A hook reads no history, and maps no call of an agent that has no hook. */
const withoutAgentParts = {
  name: "without-agent-parts",
  async setup(bundler) {
    const { AGENTS } = await import("../dist/agents/index.js");
    const unmapped = AGENTS.filter(({ hasHook }) => !hasHook).map(({ name }) => `#packs/${name}`);
    bundler.onResolve({ filter: /^#packs\// }, ({ path }) => {
      if (unmapped.includes(path)) return { path, external: true };
    });
    bundler.onResolve({ filter: AGENT_PARTS }, ({ path, resolveDir }) => {
      if (dirname(resolveDir) === resolve("src/agents")) return { path, namespace: "unused" };
    });
  },
};

const parsed = (value) => `/* @__PURE__ */ JSON.parse(${JSON.stringify(JSON.stringify(value))})`;

/** V8 makes data from JSON text sooner than from an object literal, and then has no compiled code to load for it. */
const jsonAsText = {
  name: "json-as-text",
  setup(bundler) {
    const read = (path) => JSON.parse(readFileSync(path, "utf8"));
    // A call runs few of the programs that the engine knows, so each is parsed when it is first looked up.
    bundler.onLoad({ filter: /[\\/]programs\.json$/ }, ({ path }) => {
      const getters = Object.entries(read(path)).map(
        ([names, facts], index) => `get ${JSON.stringify(names)}() { return (known[${index}] ??= ${parsed(facts)}); }`,
      );
      return { contents: `const known = []; export default { ${getters} };` };
    });
    bundler.onLoad({ filter: /\.json$/ }, ({ path }) => ({ contents: `export default ${parsed(read(path))};` }));
  },
};

// Any call will do: the hook's own warm-up covers the others.
const event = { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command: "ls" } };

/** A module of src/cli as one file, in the form that `loadBundle` takes. */
function commandBundle(name, plugins) {
  return build({
    ...COMMON,
    entryPoints: [`src/cli/${name}.ts`],
    // From ES modules, esbuild drops what is unused and joins the rest in one scope, which V8 starts sooner.
    mainFields: ["module", "main"],
    outfile: `dist/cli/${name}.bundle.js`,
    minify: true,
    alias: { "reflect-metadata": "reflect-metadata/lite" },
    banner: { js: "(function (exports, module, require, __dirname) {" },
    footer: { js: "})" },
    legalComments: "none",
    plugins,
  });
}

function hookBundle() {
  const plugins = [without(LOADED_ON_DEMAND, OTHER_KINDS), withoutAgentParts, slim, jsonAsText, inOneScope];
  return commandBundle("hook", plugins);
}

/** The other commands, and the parts of an agent that only they use, stay in their own files. */
const withoutOtherCommands = {
  name: "without-other-commands",
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\// }, ({ path, kind, importer, resolveDir }) => {
      if (kind !== "require-call") return undefined;
      const isCommand = importer === resolve("src/cli/program.ts");
      const isAgentPart = dirname(resolveDir) === resolve("src/agents") && AGENT_PARTS.test(path);
      if (!(isCommand || isAgentPart) || ["./pairs", "./decide", "./format"].includes(path)) return undefined;
      return { path: `#dist/${moduleName(resolve(resolveDir, `${path}.ts`))}`, external: true };
    });
  },
};

function readingBundle() {
  const seldomNeeded = without(LOADED_ON_DEMAND, /^acorn/, /^#validators\/\w+-pack$/);
  return commandBundle("reading-commands", [seldomNeeded, withoutOtherCommands, slim]);
}

/** The part of the official MCP client that `--mcp` uses. Its package would add 22 MB to each install. */
function mcpClientBundle() {
  const stdin = { contents: 'export { Client, ProtocolError } from "@modelcontextprotocol/client";', resolveDir: "." };
  return build({ ...COMMON, stdin, minify: true, keepNames: true, outfile: "dist/mcp-client.js" });
}

/** unbash as CommonJS, which jest can load; and the commands that must start soon, as bundles. */
export async function bundle() {
  const builds = [
    await build({ ...COMMON, entryPoints: ["unbash"], outfile: "dist/unbash.js" }),
    await mcpClientBundle(),
    await hookBundle(),
    await readingBundle(),
  ];
  // Each file that Node has to find and load costs the hook a millisecond.
  const bin = "dist/cli/bin.js";
  await build({ ...COMMON, entryPoints: ["src/cli/bin.ts"], outfile: bin, external: ["./hook-child", "./program"] });
  // A first run leaves its compiled code beside the bundle.
  const policies = ["--policy", "examples/policy.json", "--policy", "guardrails"];
  execFileSync(process.execPath, [bin, "hook", ...policies], { input: JSON.stringify(event) });
  execFileSync(process.execPath, [
    bin,
    "pairs",
    "examples/fix-a-test.transcript.jsonl",
    "examples/release.hooks.jsonl",
  ]);
  const inputs = builds.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  const folders = new Set(inputs.flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []));
  const licences = [...folders].sort().map((folder) => {
    const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    return `${folder.split("node_modules/").at(-1)}\n\n${readFileSync(`${folder}/${file}`, "utf8")}`;
  });
  writeFileSync("dist/BUNDLED-LICENSES.txt", licences.join("\n\n---\n\n"));
}
