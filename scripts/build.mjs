// Builds dist/: the compiled source, and a precompiled validator for each schema, so that no command waits for ajv.
import Ajv from "ajv";
import standalone from "ajv/dist/standalone/index.js";
import { spawnSync } from "node:child_process";
import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { buildModules } from "./build-modules.mjs";
import { bundle } from "./bundle.mjs";
import { buildPageScript } from "./page-script.mjs";

const require = createRequire(import.meta.url);
const SCHEMAS = "conformance/schemas/v1";

function precompileValidators() {
  mkdirSync("dist/validators", { recursive: true });
  for (const file of readdirSync(SCHEMAS)) {
    const ajv = new Ajv({ verbose: true, inlineRefs: false, strictTypes: false, code: { source: true } });
    const validate = ajv.compile(JSON.parse(readFileSync(`${SCHEMAS}/${file}`, "utf8")));
    writeFileSync(`dist/validators/${file.replace(".schema.json", ".js")}`, standalone(ajv, validate));
  }
}

/** A program may import a pack from plugins/ and change it. The library imports a copy, which that can't touch. */
function copyPacks() {
  mkdirSync("dist/packs");
  for (const file of readdirSync("plugins").filter((name) => name.endsWith(".json")))
    writeFileSync(`dist/packs/${file}`, JSON.stringify(JSON.parse(readFileSync(`plugins/${file}`, "utf8"))));
}

/** pi's settings name an extension by its path, so the paths that were released lead to where the code is now. */
function keepReleasedPaths() {
  mkdirSync("dist/pi");
  for (const name of ["extension", "index"])
    writeFileSync(`dist/pi/${name}.js`, `module.exports = require("../adapters/pi/${name}.js");\n`);
}

rmSync("dist", { recursive: true, force: true });
if (spawnSync(process.execPath, [require.resolve("typescript/bin/tsc")], { stdio: "inherit" }).status !== 0)
  process.exit(1);
precompileValidators();
copyPacks();
await buildPageScript();
keepReleasedPaths();
await bundle();
await buildModules();
chmodSync("dist/cli/bin.js", 0o755);
