import { createRequire } from "node:module";
import { join } from "node:path";

/** Compiles and runs a TypeScript module, with legacy decorators and their metadata. Its types are not checked. */
export async function importTypeScript(file: string): Promise<unknown> {
  // The compiler is large, so it is asked for in a way that keeps it out of every bundle.
  const { createJiti } = createRequire(join(__dirname, "index.js"))("jiti") as typeof import("jiti");
  // The cache may lie in the shared temporary folder, where another user could replace a policy's code.
  const jiti = createJiti(file, { fsCache: false, interopDefault: false });
  try {
    // This way the module gets the very tsyringe that its caller has, also under jest.
    return jiti(file);
  } catch (error) {
    // A top-level await is a syntax error until the module is imported.
    if ((error as Error | undefined)?.name !== "SyntaxError") throw error;
    return jiti.import(file);
  }
}
