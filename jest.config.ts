import type { Config } from "jest";

const config: Config = {
  roots: ["<rootDir>/src", "<rootDir>/test"],
  globalSetup: "<rootDir>/test/away-from-agents.ts",
  testMatch: ["**/*.test.ts"],
  transform: { "\\.ts$": ["ts-jest", { tsconfig: "tsconfig.jest.json" }] },
  // The default leaves a core to the main process, which has next to nothing to do.
  maxWorkers: "100%",
  // In jest's sandbox, each use of a global is a slow call into Node. These are handed to each module instead.
  sandboxInjectedGlobals: ["Array", "JSON", "Map", "Math", "Number", "Object", "Set", "String", "Symbol"],
  testTimeout: 120_000,
};

export default config;
