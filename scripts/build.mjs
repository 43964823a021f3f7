// Builds dist/: the compiled source, and a precompiled validator for each schema, so that no command waits for ajv.
import Ajv from "ajv";
import Ajv2020 from "ajv/dist/2020.js";
import standalone from "ajv/dist/standalone/index.js";
import { spawnSync } from "node:child_process";
import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { buildModules } from "./build-modules.mjs";
import { bundle } from "./bundle.mjs";
import { buildPageScript } from "./page-script.mjs";

const require = createRequire(import.meta.url);
const SCHEMAS = "conformance/schemas/v1";
const PACKS = readdirSync("plugins").filter((name) => name.endsWith(".json"));

const readPack = (file) => JSON.parse(readFileSync(`plugins/${file}`, "utf8"));

function precompileValidators() {
  mkdirSync("dist/validators", { recursive: true });
  for (const file of readdirSync(SCHEMAS)) {
    const ajv = new Ajv({
      verbose: true,
      messages: false,
      inlineRefs: false,
      strictTypes: false,
      code: { source: true },
    });
    const validate = ajv.compile(JSON.parse(readFileSync(`${SCHEMAS}/${file}`, "utf8")));
    writeFileSync(`dist/validators/${file.replace(".schema.json", ".js")}`, standalone(ajv, validate));
  }
}

/** Writes a Map from the text of each `input` schema in the built-in policies to its validator. */
function precompileRuleInputs() {
  const policies = PACKS.map(readPack).filter(({ kind }) => kind === "policy");
  const schemas = policies.flatMap(({ rules }) => rules.flatMap(({ input }) => input ?? []));
  const ajv = new Ajv2020({ strictTypes: false, ownProperties: true, messages: false, code: { source: true } });
  const names = schemas.map((_, index) => `input${index}`);
  schemas.forEach((schema, index) => ajv.addSchema(schema, names[index]));
  const validators = standalone(ajv, Object.fromEntries(names.map((name) => [name, name])));
  const entries = schemas.map(
    (schema, index) => `[${JSON.stringify(JSON.stringify(schema))}, exports.${names[index]}]`,
  );
  writeFileSync("dist/validators/rule-inputs.js", `${validators}\nmodule.exports = new Map([${entries}]);\n`);
}

/** A program may import a pack from plugins/ and change it. The library imports its text, which that can't touch. */
function copyPacks() {
  mkdirSync("dist/packs");
  for (const file of PACKS) writeFileSync(`dist/packs/${file}`, JSON.stringify(JSON.stringify(readPack(file))));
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
precompileRuleInputs();
copyPacks();
await buildPageScript();
keepReleasedPaths();
await bundle();
await buildModules();
chmodSync("dist/cli/bin.js", 0o755);
