// Bundles the source three times: as CommonJS for Node, as ES modules for bundlers, and as declarations.
// What several entry points use goes into a chunk that they share, so each form has one copy of all state.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { isAbsolute, resolve } from "node:path";
import { build } from "rolldown";
import { importAtRequire, splitAtRequire } from "./lazy-requires.mjs";
import { moduleName } from "./module-name.mjs";

const manifest = JSON.parse(readFileSync("package.json", "utf8"));

/** Modules that are loaded by their path: by the files that `install` writes, by the suite, and by this repository's scripts and tests. */
const LOADED_BY_PATH = [
  "adapters/opencode/hooks",
  "adapters/pi/installed",
  "agents/index",
  "conformance/harness/open-harness",
  "conformance/harness/serve",
  "conformance/host/host-fixtures",
  "conformance/host/schema-drift",
  "conformance/laws/index",
  "conformance/load-fixtures",
  "conformance/reporters/failure-lines",
  "conformance/rewrites-settle",
  "conformance/spec",
  "conversation/claude-tools",
  "formats/anthropic",
  "io/write-output",
  "repair/rule-list",
  "setup/scripted-apis/index",
  "text/wildcard",
];

/** Builds of dependencies that suit a bundle better than their main ones. */
const REPLACEMENTS = {
  // The full build has `eval` for engines that lack `globalThis`, and edge runtimes refuse a bundle that has it.
  "reflect-metadata": "reflect-metadata/lite",
  // The main build finds its own files in a way that no bundler can follow.
  "jsonc-parser": "jsonc-parser/lib/esm/main.js",
  "ajv/dist/2020": "ajv/dist/2020.js",
};

const isPackage = (id) => !id.startsWith(".") && !isAbsolute(id);
const inputsOf = (names) => Object.fromEntries(names.map((name) => [name, resolve(`src/${name}.ts`)]));

/** The modules that package.json exports under a condition, whose files are in `folder`. */
function exported(condition, folder) {
  return Object.values(manifest.exports).flatMap((target) =>
    target[condition] ? moduleName(target[condition], folder) : [],
  );
}

/** `__dirname` is the folder of a module's chunk, so a path that climbs from it is right only at the same depth. */
const checkDirname = {
  name: "check-dirname",
  renderChunk(_, { fileName, modules }) {
    const depthOf = (path) => path.split("/").length;
    for (const [file, { code }] of Object.entries(modules))
      if (code?.includes("__dirname") && depthOf(moduleName(file)) !== depthOf(fileName))
        this.error(`${file} uses __dirname, but is bundled into dist/${fileName}. Start from PACKAGE_FOLDER instead.`);
  },
};

export function buildCommonJs() {
  const programs = [...Object.values(manifest.bin), ...manifest.pi.extensions].map((file) => moduleName(file, "dist"));
  return build({
    input: inputsOf([...exported("types", "dist"), ...programs, ...LOADED_BY_PATH]),
    platform: "node",
    external: isPackage,
    plugins: [splitAtRequire, checkDirname],
    output: {
      dir: "dist",
      format: "cjs",
      // pi's extension has only a default export, which then is the module itself. Every loader finds it there.
      exports: "auto",
      esModule: true,
      // Without symbols, `__esModule` is written so that Node can see it.
      generatedCode: { symbols: false },
      strict: true,
      chunkFileNames: "chunks/[name].js",
      comments: { jsdoc: false },
    },
  });
}

/** Packs are taken into the ES modules, so that a bundler can drop each alone. Other `#` files are shared with Node. */
const packageImports = {
  name: "package-imports",
  resolveId(id) {
    if (id.startsWith("#packs/")) return resolve(`dist/${id.slice(1)}.json`);
    if (isPackage(id)) return { id: REPLACEMENTS[id] ?? id, external: true };
  },
  renderChunk(code, { fileName, imports }) {
    const dist = "../".repeat(fileName.split("/").length);
    return imports
      .filter((id) => id.startsWith("#"))
      .reduce((text, id) => text.replaceAll(`"${id}"`, `"${dist}${id.slice(1)}.js"`), code);
  },
};

export async function buildEsModules() {
  await build({
    // A bundler drops unused code best by the file, so `pairToolEvents` gets chunks that hold nothing else.
    input: inputsOf([...exported("module", "dist/esm"), "container/pair-tool-events"]),
    platform: "neutral",
    plugins: [importAtRequire, packageImports],
    output: { dir: "dist/esm", chunkFileNames: "chunks/[name].js", comments: { jsdoc: false } },
  });
  writeFileSync("dist/esm/package.json", JSON.stringify({ type: "module", sideEffects: false }));
}

/** Checks the types too. The compiler's own output stays in a cache, so that a second build takes only what changed. */
export async function buildDeclarations() {
  const cache = ".cache/declarations";
  const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  const options = ["--emitDeclarationOnly", "--outDir", cache, "--incremental", "--tsBuildInfoFile", `${cache}/state`];
  const compiler = spawn(process.execPath, [tsc, ...options], { stdio: "inherit" });
  const [[status], { dts }] = await Promise.all([once(compiler, "exit"), import("rolldown-plugin-dts")]);
  if (status !== 0) process.exit(1);
  await build({
    input: Object.fromEntries(exported("types", "dist").map((name) => [`${name}.d`, resolve(`${cache}/${name}.d.ts`)])),
    external: isPackage,
    plugins: [dts({ dtsInput: true })],
    output: { dir: "dist", chunkFileNames: "types/[name].js" },
  });
}
