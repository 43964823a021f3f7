import { toPlugin } from "./define-plugin";
import { builtInPack } from "./packs";
import type { Plugin } from "./plugin";

export { builtInNames, builtInPack } from "./packs";

/** A built-in pack, checked and compiled as any other. */
export function builtInPlugin(name: string): Plugin {
  return toPlugin(builtInPack(name), name);
}
