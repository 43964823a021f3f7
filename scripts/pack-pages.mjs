// The parts of the manual that restate the built-in packs, and the schema of a mapping pack.
import { readdirSync, readFileSync } from "node:fs";
import { table, withParts } from "./generated-parts.mjs";

const readJson = (file) => JSON.parse(readFileSync(file, "utf8"));

/** The text of the page on plugins, with its list of the built-in packs. */
export function pluginsPage(file) {
  const packs = readdirSync("plugins")
    .filter((name) => name.endsWith(".json"))
    .map((name) => ({ kind: readJson(`plugins/${name}`).kind, name: name.replace(".json", "") }));
  const kinds = [...new Set(packs.map(({ kind }) => kind))].sort();
  const rows = kinds.map((kind) => {
    const names = packs.filter((pack) => pack.kind === kind).map(({ name }) => name);
    return [kind, `\`${names.sort().join("`, `")}\``];
  });
  return withParts(file, { "built-in packs": table(["Kind", "Packs"], rows) });
}

/** The text of the page on mappings. Its table has the descriptions that an editor shows. */
export function mappingPage(file) {
  const { rule } = readJson("conformance/schemas/v1/mapping-pack.schema.json").definitions;
  // A field that refers to another definition has no description of its own: the page's text explains it.
  const rows = Object.entries(rule.else.properties)
    .filter(([, { description }]) => description !== undefined)
    .map(([name, { description }]) => [`\`${name}\``, description]);
  return withParts(file, { "operations of a rule": table(["Operation", "Meaning"], rows) });
}
