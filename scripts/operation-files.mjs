// The files that restate conformance/operations.json. Each keeps its own text, and has the restated parts replaced.
import { readFileSync } from "node:fs";
import { format, resolveConfig } from "prettier";
import { table, withParts } from "./generated-parts.mjs";

const readJson = (file) => JSON.parse(readFileSync(file, "utf8"));
const { kinds, shapes } = readJson("conformance/operations.json");
const operations = Object.entries(kinds).flatMap(([kind, { operations }]) =>
  Object.entries(operations).map(([name, operation]) => ({ kind, name, ...operation })),
);
const names = [...new Set(operations.map(({ name }) => name))];

function inputSchema({ input, optional }) {
  const properties = Object.entries({ ...input, ...optional }).map(([argument, shape]) => [
    argument,
    { $ref: `#/definitions/${shape}` },
  ]);
  return {
    type: "object",
    required: Object.keys(input),
    properties: Object.fromEntries(properties),
    additionalProperties: false,
  };
}

/** Two kinds may have an operation of one name, each with its own input. */
const inputRules = names.map((name) => {
  const inputs = operations.filter((operation) => operation.name === name).map(inputSchema);
  return {
    if: { required: ["op"], properties: { op: { const: name } } },
    then: { properties: { input: inputs.length === 1 ? inputs[0] : { anyOf: inputs } } },
  };
});

const SCHEMA_UPDATES = {
  request(schema) {
    schema.else.properties.op.enum = names;
    schema.else.allOf = inputRules;
    schema.definitions = shapes;
  },
  fixtures(schema) {
    const oneCase = schema.definitions.case;
    const [lawOrOperation] = oneCase.allOf;
    schema.properties.kind.enum = Object.keys(kinds);
    oneCase.properties.op.enum = names;
    oneCase.allOf = [lawOrOperation, ...inputRules];
    schema.definitions = { case: oneCase, ...shapes };
  },
  declaration(schema) {
    const provider = schema.properties.providers.items.properties;
    provider.kind.enum = Object.keys(kinds);
    provider.examples.items.properties.op.enum = names;
  },
};

async function updatedSchema(file, update) {
  const schema = readJson(file);
  update(schema);
  return format(JSON.stringify(schema), { ...(await resolveConfig(file)), filepath: file });
}

/** The page's table writes each operation as a call. */
function updatedPage(file) {
  const rows = operations.map(({ kind, name, input, optional = {}, ifDeclared, result }) => {
    const given = [...Object.keys(input), ...Object.keys(optional).map((argument) => `${argument}?`)];
    const condition = ifDeclared ? `, with \`${ifDeclared}\`` : "";
    return [`\`${kind}\``, `\`${name}(${given.join(", ")})\`${condition}`, result];
  });
  return withParts(file, { operations: table(["Kind", "Operation", "Result"], rows) });
}

/** What makes the text of each file. */
export const OPERATION_FILES = {
  "docs/reference/any-language.md": updatedPage,
};
for (const [name, update] of Object.entries(SCHEMA_UPDATES)) {
  const file = `conformance/schemas/v1/${name}.schema.json`;
  OPERATION_FILES[file] = () => updatedSchema(file, update);
}
