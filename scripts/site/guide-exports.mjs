// A guide that works with commands and JSON names no export, but its reader may want to do the same in a program.
import { declarationOf } from "./api-topics.mjs";
import { pathOf } from "./manual.mjs";

const EXPORTS_BY_GUIDE = {
  "docs/guides/check-a-repair.md": ["PlainFunctions", "runConformance"],
  "docs/guides/claude-in-pi.md": ["createBridge", "BridgeOptions"],
  "docs/guides/guard-an-agent.md": ["createGuard", "loadPolicy", "Agent"],
  "docs/guides/move-a-session.md": ["convertHistory", "ConvertOptions"],
  "docs/guides/write-a-mapping.md": ["MappingPack", "ToolMapping"],
  "docs/guides/write-a-policy.md": ["PolicyPack", "PolicyRule", "ControlPolicy", "loadPolicy"],
};

/** The exports that a guide is about, whether or not it names them. */
export function exportsBehind(guide) {
  const exports = guide.project.children.flatMap(({ children }) => children);
  return (EXPORTS_BY_GUIDE[pathOf(guide)] ?? []).map((name) => {
    const exported = exports.find((one) => one.name === name);
    if (!exported) throw new Error(`${name} is no export: mend scripts/site/guide-exports.mjs`);
    return declarationOf(exported);
  });
}
