// Links the manual to the API, and notes each export that a token names, for the links back.
import { declarationOf } from "./api-topics.mjs";

/** A name by itself, or with arguments, type arguments or a member after it. */
const NAME_FIRST = /^\w+(?=$|[(<.])/;
const MODULE_NAME = /\btoolpact\/[a-z-]+/g;

/** Makes a link of each piece of inline code that names an export or a module. Sets `meta.exports` on the tokens. */
export function linkExports(tokens, Token, { page, router }) {
  const finder = new ExportFinder(page.project);
  for (const [index, token] of tokens.entries()) {
    if (token.type === "fence") token.meta = { exports: finder.importedIn(token.content) };
    if (token.type !== "inline") continue;
    const exports = [];
    // A heading already holds a link to itself.
    let isInLink = tokens[index - 1].type === "heading_open";
    token.children = token.children.flatMap((child) => {
      if (child.type === "link_open") isInLink = true;
      if (child.type === "link_close") isInLink = false;
      const target = child.type === "code_inline" ? finder.namedBy(child.content) : undefined;
      if (target) exports.push(target);
      if (!target || isInLink) return [child];
      const open = new Token("link_open", "a", 1);
      open.attrSet("href", router.relativeUrl(page.model, target));
      return [open, child, new Token("link_close", "a", -1)];
    });
    token.meta = { exports };
  }
}

/** Finds exports by name, in the order of a page. Of two with one name, it takes that of the module named last, or else the main one's. */
class ExportFinder {
  #modules;
  #lastModule;

  constructor(project) {
    this.#modules = project.children;
  }

  namedBy(code) {
    this.#noteModule(code);
    // `toolpact` by itself is as often the command as the module.
    const module = this.#modules.find(({ name }) => name === code && name !== "toolpact");
    return module ?? this.#find(NAME_FIRST.exec(code)?.[0]);
  }

  importedIn(code) {
    const imports = [...code.matchAll(/import (?:type )?\{([^}]*)\} from "(toolpact[^"]*)"/g)];
    return imports.flatMap(([, names, module]) => {
      this.#noteModule(module);
      return names.match(/\w+/g).flatMap((name) => this.#find(name) ?? []);
    });
  }

  #noteModule(code) {
    this.#lastModule = code.match(MODULE_NAME)?.at(-1) ?? this.#lastModule;
  }

  #find(name) {
    const exports = this.#modules.flatMap(({ children }) => children.filter((child) => child.name === name));
    if (new Set(exports.map(declarationOf)).size === 1) return declarationOf(exports[0]);
    const ofModule = (module) => exports.find(({ parent }) => parent.name === module);
    const meant = ofModule(this.#lastModule) ?? ofModule("toolpact");
    return meant && declarationOf(meant);
  }
}
