// The source calls `require` where a module is first needed. These rolldown plugins give that its meaning in each form.
import { RolldownMagicString } from "rolldown";
import { Visitor } from "rolldown/utils";
import { moduleName } from "./module-name.mjs";

/** For Node, a required source file becomes an entry point of its own, which is loaded at the call and no sooner. */
export const splitAtRequire = {
  name: "split-at-require",
  async resolveId(id, importer, { kind }) {
    if (kind !== "require-call" || id.endsWith(".json")) return undefined;
    const resolved = await this.resolve(id, importer);
    if (!resolved) this.error(`${importer} requires ${id}, which does not exist.`);
    const name = moduleName(resolved.id);
    this.emitFile({ type: "chunk", id: resolved.id, fileName: `${name}.js`, preserveSignature: "strict" });
    return { id: `#dist/${name}`, external: true };
  },
};

/** These files are one value each. Any other module is taken as its namespace. */
const isOneValue = (id) => id.startsWith("#packs/") || id.startsWith("#validators/") || id.endsWith(".json");

/** A bundle has nothing to load later, so each call becomes an import, which a bundler can follow and can drop. */
export const importAtRequire = {
  name: "import-at-require",
  transform: {
    filter: { moduleType: ["ts"], code: "require(" },
    handler(code, file) {
      const calls = [];
      const visitor = new Visitor({
        CallExpression(node) {
          if (node.callee.name === "require") calls.push(node);
        },
      });
      visitor.visit(this.parse(code, { lang: "ts" }));
      const output = new RolldownMagicString(code);
      for (const [index, call] of calls.entries()) {
        const id = call.arguments[0].value;
        if (typeof id !== "string")
          this.error(`${file}: give require a plain string, so that a bundler can follow it.`);
        const name = `required${index}`;
        output.append(`\nimport ${isOneValue(id) ? name : `* as ${name}`} from ${JSON.stringify(id)};`);
        output.overwrite(call.start, call.end, name);
      }
      return output.toString();
    },
  },
};
