// Builds dist/: the compiled source, and a precompiled validator for each schema, so that no command waits for ajv.
import Ajv from "ajv";
import Ajv2020 from "ajv/dist/2020.js";
import standalone from "ajv/dist/standalone/index.js";
import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { buildCommonJs, buildDeclarations, buildEsModules } from "./build-modules.mjs";
import { bundle } from "./bundle.mjs";
import { buildPageScript } from "./page-script.mjs";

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

async function buildForNode() {
  precompileValidators();
  precompileRuleInputs();
  copyPacks();
  await Promise.all([buildCommonJs(), buildPageScript()]);
  await bundle();
  chmodSync("dist/cli/bin.js", 0o755);
}

// `--node-only` leaves out the types and the ES modules.
const { values } = parseArgs({ options: { "node-only": { type: "boolean" } } });
const isWhole = !values["node-only"];

rmSync("dist", { recursive: true, force: true });
// The compiler takes longest, and works in a process of its own meanwhile.
const declarations = isWhole ? buildDeclarations() : undefined;
await buildForNode();
if (isWhole) await buildEsModules();
await declarations;
