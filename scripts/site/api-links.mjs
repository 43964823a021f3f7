// Links the manual to the API, and notes each export that a token names, for the links back.
import { declarationOf, typesOfSignatures } from "./api-topics.mjs";

/** A name by itself, or with arguments, type arguments, a value or a member after it. */
const NAME_FIRST = /^(?:new |await )?(\w+)(?=$|[(<.:[])(?:\.(\w+))?/;
/** An everyday word is taken for a member only where it is called. */
const MEMBER = /^(?:\w+\.)?(\w*[a-z][A-Z]\w*(?=$|[(:])|\w+(?=\())/;
const MODULE_NAME = /\btoolpact\/[a-z-]+/g;

/**
 * Makes a link of each piece of inline code that names a module, an export or a member. Sets `meta.exports` on the
 * tokens and, on a fence, the `meta.links` of what it imports.
 */
export function linkExports(tokens, Token, { page, router }) {
  const finder = new ExportFinder(page.project, router);
  const urlOf = (target) => router.relativeUrl(page.model, target);
  for (const [index, token] of tokens.entries()) {
    if (token.type === "fence") {
      const imported = finder.importedIn(token.content);
      token.meta = { exports: imported, links: new Map(imported.map((target) => [target.name, urlOf(target)])) };
    }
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
      open.attrSet("href", urlOf(target));
      return [open, child, new Token("link_close", "a", -1)];
    });
    token.meta = { exports };
  }
}

/** Finds exports by name, in the order of a page. Of two with one name, it takes that of the module named last, or else the main one's. */
class ExportFinder {
  #modules;
  #lastModule;
  #members;
  /** The exports that the page has named so far, and the types that these take and give. */
  #inView = new Set();

  constructor(project, router) {
    this.#modules = project.children;
    const declarations = this.#modules.flatMap(({ children }) => children).filter((one) => !one.isReference());
    const members = declarations.flatMap(({ children = [] }) => children);
    // A word that is also a field's fixed value, as `toolCall` is, may mean that value.
    const values = new Set(members.map(({ type }) => type?.value));
    this.#members = members.filter((one) => !one.inheritedFrom && !values.has(one.name) && router.hasUrl(one));
  }

  namedBy(code) {
    this.#noteModule(code);
    // `toolpact` by itself is as often the command as the module.
    const module = this.#modules.find(({ name }) => name === code && name !== "toolpact");
    if (module) return module;
    const [, name, member] = NAME_FIRST.exec(code) ?? [];
    const exported = this.#find(name);
    if (!exported) return this.#findMember(MEMBER.exec(code)?.[1]);
    return exported.children?.find((child) => child.name === member) ?? exported;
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

  /** A member is linked only if no other type has one of that name, or if the page has dealt with just one that has. */
  #findMember(name) {
    const all = this.#members.filter((member) => member.name === name);
    const candidates = all.length > 1 ? all.filter(({ parent }) => this.#inView.has(parent)) : all;
    return candidates.length === 1 ? candidates[0] : undefined;
  }

  #find(name) {
    const found = this.#exportNamed(name);
    if (found) for (const one of [found, ...typesOfSignatures(found)]) this.#inView.add(one);
    return found;
  }

  #exportNamed(name) {
    const exports = this.#modules.flatMap(({ children }) => children.filter((child) => child.name === name));
    if (new Set(exports.map(declarationOf)).size === 1) return declarationOf(exports[0]);
    const ofModule = (module) => exports.find(({ parent }) => parent.name === module);
    const meant = ofModule(this.#lastModule) ?? ofModule("toolpact");
    return meant && declarationOf(meant);
  }
}
