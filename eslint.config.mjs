import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import { builtinModules } from "node:module";
import tseslint from "typescript-eslint";

// A folder may import from the layers after its own, and from no other folder of its own layer.
const layers = [
  ["cli", "adapters"],
  ["conformance"],
  ["bridge", "timeline", "setup"],
  ["sources"],
  ["convert"],
  ["repair", "guard"],
  ["container"],
  ["agents"],
  ["formats", "dialects"],
  ["mapping", "policy", "pairing", "ordering", "history"],
  ["io"],
  ["conversation"],
  ["json"],
  ["text"],
];

// Dialects and histories give the events that a Pairer takes, and a dialect answers with a decision: they name these types.
const typesOnly = { dialects: ["pairing", "policy"], history: ["pairing"] };

// All other folders go into `toolpact/core`, which runs in a browser.
const withNode = ["setup", "cli", "adapters", "conformance", "bridge", "timeline", "sources", "io"];

const NO_NODE = "This folder also runs in a browser, so it uses no Node API.";
const NODE_GLOBALS = ["Buffer", "process", "global", "__dirname", "__filename", "setImmediate", "clearImmediate"];
const NODE_MODULE = `^(node:.*|${builtinModules.filter((name) => !name.includes("/")).join("|")})$`;
const NO_COMMA = { selector: "SequenceExpression", message: "Write statements, not the comma operator." };

const importOf = (folders) => `^(\\.\\./)+(${folders.join("|")})(/|$)`;

function rulesOf(folder, depth) {
  const message = "Imports point one way: see eslint.config.mjs.";
  const types = typesOnly[folder] ?? [];
  const above = layers.slice(0, depth + 1).flat();
  const barred = above.filter((other) => other !== folder && !types.includes(other));
  const patterns = [{ regex: importOf([...barred, "index", "core"]), message }];
  if (types.length > 0) patterns.push({ regex: importOf(types), allowTypeImports: true, message });
  if (withNode.includes(folder)) return { "no-restricted-imports": ["error", { patterns }] };
  patterns.push({ regex: NODE_MODULE, message: NO_NODE }, { regex: importOf(["io"]), message: NO_NODE });
  const loadsNodeModule = `:matches(CallExpression[callee.name="require"], ImportExpression) > Literal[value=/${NODE_MODULE}/]`;
  return {
    "no-restricted-imports": ["error", { patterns }],
    "no-restricted-globals": ["error", ...NODE_GLOBALS.map((name) => ({ name, message: NO_NODE }))],
    "no-restricted-syntax": ["error", NO_COMMA, { selector: loadsNodeModule, message: NO_NODE }],
  };
}

const folderRules = layers.flatMap((layer, depth) =>
  layer.map((folder) => ({
    files: [`src/${folder}/**/*.ts`],
    ignores: ["**/*.test.ts"],
    rules: rulesOf(folder, depth),
  })),
);

// An adapter does only what a third party's could. `toolpact/pi` is a view of a pack, and no adapter.
const adapterRules = {
  files: ["src/adapters/**/*.ts"],
  ignores: ["**/*.test.ts", "src/adapters/pi/index.ts"],
  rules: {
    "no-restricted-imports": [
      "error",
      {
        patterns: [
          {
            regex: `^(\\.\\./)+(?!bridge/index$|json/record$|text/)(${layers.flat().join("|")})/`,
            message: "An adapter imports the package's entry points, and no more than small helpers for text.",
          },
        ],
      },
    ],
  },
};

export default defineConfig(
  { ignores: [".cache", "dist", "site", "coverage", ".stryker-tmp", "e2e/.tools", "**/node_modules"] },
  js.configs.recommended,
  tseslint.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    rules: {
      "no-nested-ternary": "error",
      "no-restricted-syntax": ["error", NO_COMMA],
      // Heavy modules are required where they are used, so that commands start quickly.
      "@typescript-eslint/no-require-imports": "off",
      "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true }],
    },
  },
  { files: ["**/*.test.{ts,js}"], languageOptions: { globals: globals.jest } },
  folderRules,
  adapterRules,
);
