// The parts of the manual that restate the built-in packs, and the schema of a mapping pack.
import { readdirSync, readFileSync } from "node:fs";
import { table, withParts } from "./generated-parts.mjs";

const readJson = (file) => JSON.parse(readFileSync(file, "utf8"));

/** The text of the page on plugins, with its list of the built-in packs. */
export function pluginsPage(file) {
  const rows = readdirSync("plugins")
    .filter((name) => name.endsWith(".json"))
    .map((name) => ({ ...readJson(`plugins/${name}`), name: name.replace(".json", "") }))
    .sort((a, b) => `${a.kind} ${a.name}`.localeCompare(`${b.kind} ${b.name}`, "en"))
    .map(({ name, kind, description }) => [`\`${name}\``, kind, description]);
  return withParts(file, { "built-in packs": table(["Pack", "Kind", "What it is"], rows) });
}

/** The text of the page on mappings. Its tables have the descriptions that an editor shows. */
export function mappingPage(file) {
  const { tool, rule, route, result } = readJson("conformance/schemas/v1/mapping-pack.schema.json").definitions;
  return withParts(file, {
    "fields of a tool": fieldTable("Field", tool),
    "operations of a rule": fieldTable("Operation", rule.else),
    "fields of a route": fieldTable("Field", route),
    "result rules": fieldTable("Rule", result),
    "fields of a listing": fieldTable("Field", result.properties.listing),
  });
}

/** A field that refers to another definition has no description of its own: the page's text explains it. */
function fieldTable(heading, { properties }) {
  const rows = Object.entries(properties)
    .filter(([, { description }]) => description !== undefined)
    .map(([name, { description }]) => [`\`${name}\``, description]);
  return table([heading, "Meaning"], rows);
}
