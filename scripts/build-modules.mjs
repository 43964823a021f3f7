// Writes dist/esm: the library once more as ES modules, a file for a file, for bundlers. They can drop what a program
// does not import, and need no `require` at run time. Node itself loads the CommonJS build, so it has one copy of state.
import { build } from "esbuild";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";

const OUT = "dist/esm";

/** Builds of dependencies that suit a bundle better than their main ones. */
const REPLACEMENTS = {
  // The full build has `eval` for engines that lack `globalThis`, and edge runtimes refuse a bundle that has it.
  "reflect-metadata": "reflect-metadata/lite",
  // The main build finds its own files in a way that no bundler can follow.
  "jsonc-parser": "jsonc-parser/lib/esm/main.js",
  "ajv/dist/2020": "ajv/dist/2020.js",
};

/** The source calls `require` where a module is first needed. Here each such call becomes an import. */
function withImports(source) {
  const imports = [];
  const body = source.replace(/(?<![\w.])require\(("[^"]+")\)/g, (_, specifier) => {
    const name = `required${imports.length}`;
    const isOneValue = /^"#(packs|validators)\//.test(specifier);
    imports.push(`import ${isOneValue ? name : `* as ${name}`} from ${specifier};\n`);
    return name;
  });
  return imports.join("") + body;
}

const outputOf = (file) => join(OUT, relative("src", file)).replace(/\.ts$/, ".js");

function importPath(importer, target) {
  return `./${relative(dirname(outputOf(importer)), target).replaceAll("\\", "/")}`;
}

/** Leaves each import an import, and adds the source files that they name to `files`. */
function fileForFile(files) {
  function resolveImport({ kind, path, importer }) {
    if (kind === "entry-point") return undefined;
    if (path.startsWith("#packs/")) return { path: resolve(`dist/${path.slice(1)}.json`) };
    if (path.startsWith("#")) return { path: importPath(importer, `dist/${path.slice(1)}.js`), external: true };
    if (!path.startsWith(".")) return { path: REPLACEMENTS[path] ?? path, external: true };
    const base = resolve(dirname(importer), path);
    if (path.endsWith(".json")) return { path: base };
    const file = existsSync(`${base}.ts`) ? `${base}.ts` : join(base, "index.ts");
    files.add(file);
    return { path: importPath(importer, outputOf(file)), external: true };
  }
  return {
    name: "file-for-file",
    setup(bundler) {
      bundler.onResolve({ filter: /./ }, resolveImport);
      bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => ({
        contents: withImports(readFileSync(path, "utf8")),
        loader: "ts",
      }));
    },
  };
}

/** Builds each entry point that has a `module` condition in package.json, and all that it imports. */
export async function buildModules() {
  const entries = Object.values(JSON.parse(readFileSync("package.json", "utf8")).exports).flatMap(
    (target) => target.module ?? [],
  );
  const files = new Set(entries.map((entry) => resolve("src", relative(OUT, entry)).replace(/\.js$/, ".ts")));
  let built = 0;
  while (built < files.size) {
    const entryPoints = [...files].slice(built);
    built = files.size;
    await build({
      entryPoints,
      outbase: "src",
      outdir: OUT,
      bundle: true,
      format: "esm",
      target: "es2023",
      logLevel: "error",
      plugins: [fileForFile(files)],
    });
  }
  writeFileSync(`${OUT}/package.json`, JSON.stringify({ type: "module", sideEffects: false }));
}
