import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import tseslint from "typescript-eslint";

// A folder may import from the layers after its own, and from no other folder of its own layer.
const layers = [
  ["cli", "pi"],
  ["conformance"],
  ["bridge", "timeline"],
  ["repair"],
  ["container"],
  ["formats"],
  ["mapping", "policy", "pairing", "ordering"],
  ["conversation"],
  ["json"],
  ["text", "system"],
];

const importDirection = layers.flatMap((layer, depth) =>
  layer.map((folder) => {
    const above = layers.slice(0, depth + 1).flat();
    const regex = `^(\\.\\./)+(${[...above.filter((other) => other !== folder), "index"].join("|")})(/|$)`;
    return {
      files: [`src/${folder}/**/*.ts`],
      ignores: ["**/*.test.ts"],
      rules: {
        "no-restricted-imports": [
          "error",
          { patterns: [{ regex, message: "Imports point one way: see eslint.config.mjs." }] },
        ],
      },
    };
  }),
);

export default defineConfig(
  { ignores: ["dist", "site", "coverage", ".stryker-tmp", "e2e/.tools", "**/node_modules"] },
  js.configs.recommended,
  tseslint.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    rules: {
      // Heavy modules are required where they are used, so that commands start quickly.
      "@typescript-eslint/no-require-imports": "off",
      "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true }],
    },
  },
  { files: ["**/*.test.{ts,js}"], languageOptions: { globals: globals.jest } },
  importDirection,
);
