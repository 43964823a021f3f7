import { DefaultTheme, DefaultThemeRenderContext, JSX, ReflectionKind } from "typedoc";
import { REQUIREMENTS } from "../../dist/conformance/spec.js";
import { declarationOf, isContract } from "./api-topics.mjs";
import { exportsBehind } from "./guide-exports.mjs";
import { layout } from "./layout.mjs";
import { GROUPS } from "./manual.mjs";
import { groupOfPage, sidebar, topicUrl } from "./sidebar.mjs";

const h = JSX.createElement;

/** TypeDoc's theme, with our layout, sidebar and API pages. `sections` are the manual's, by the time an API page is made. */
export function themeWith(sections) {
  class Context extends DefaultThemeRenderContext {
    constructor(...args) {
      super(...args);
      const { documentTemplate, header, moduleMemberSummary, pageNavigation, reflectionTemplate } = this;
      this.defaultLayout = (template, page) => layout(this, template, page);
      this.navigation = (page) => sidebar(this, page);
      this.header = (page) => {
        const isExportOrModule = page.model.isDeclaration();
        return isExportOrModule ? header(page) : h("p", { class: "group-name" }, groupOfPage(page));
      };
      // An export that two modules have is listed alike in both.
      this.moduleMemberSummary = (member) => moduleMemberSummary(declarationOf(member));
      this.pageNavigation = (page) => {
        for (const heading of page.pageSections.flatMap(({ headings }) => headings)) addRequirementTitle(heading);
        return pageNavigation(page);
      };
      this.documentTemplate = (page) => {
        // The page's own sections are known only once it is rendered.
        const text = documentTemplate(page);
        return h(JSX.Fragment, null, text, groupOfPage(page) === GROUPS.guides ? apiLinks(this, page, sections) : null);
      };
      this.reflectionTemplate = (page) => {
        if (page.model.isProject()) return apiIndex(this, page.project);
        return h(JSX.Fragment, null, manualLinks(this, page.model, sections), reflectionTemplate(page));
      };
    }
  }
  return class extends DefaultTheme {
    ContextClass = Context;
  };
}

/** In the list of a page's headings, an id alone would say nothing. */
function addRequirementTitle(heading) {
  const requirement = REQUIREMENTS.get(heading.text);
  if (requirement) heading.text = `${requirement.id} ${requirement.title}`;
}

/** For each page of the manual that names an export, a link to the first section that does. */
function manualLinks(context, model, sections) {
  const naming = sections.filter(({ exports }) => exports.includes(model));
  const firsts = naming.filter(({ page }, index) => page !== naming[index - 1]?.page);
  if (firsts.length === 0) return null;
  const rows = Object.values(GROUPS).map((group) => {
    const links = firsts
      .filter(({ page }) => page.group === group)
      .map(({ page, url }) => h("a", { href: context.relativeURL(url) }, page.title));
    return links.length > 0 ? h("p", null, `${group}: `, separated(links, " · ")) : null;
  });
  return h("nav", { class: "see-also", "aria-label": "In the manual" }, h("strong", null, "In the manual"), rows);
}

/** At a guide's end, a link to each export that it is about or names. */
function apiLinks(context, { model, url }, sections) {
  const named = sections.filter(({ page }) => page.url === url).flatMap(({ exports }) => exports);
  const exports = new Set([...exportsBehind(model), ...named.filter((one) => context.router.hasOwnDocument(one))]);
  const links = [...exports].map((one) => h("a", { href: context.urlTo(one) }, one.name));
  if (links.length === 0) return null;
  const title = h("strong", null, "In the API");
  return h("nav", { class: "see-also", "aria-label": "In the API" }, title, h("p", null, separated(links, " · ")));
}

/** The API's first page: each module, and its functions and contracts by topic. */
function apiIndex(context, project) {
  const modules = project.children.map((module) => [
    h("h2", null, h("a", { href: context.urlTo(module) }, module.name)),
    context.commentSummary(module),
    module.categories.map((category) => topicLine(context, module, category)),
  ]);
  const intro = "Each module has the name that you import it by. A topic's link leads to all its exports.";
  return h(
    "div",
    { class: "tsd-typography api-index" },
    h("h1", null, "The API by topic"),
    h("p", null, intro),
    modules,
  );
}

function topicLine(context, module, { title, children }) {
  // `toolpact/core` has only what `toolpact` has too, so its topics are not listed twice.
  if (children.every((child) => child.isReference())) return null;
  const main = children
    .filter((child) => child.kindOf(ReflectionKind.Function | ReflectionKind.Class) || isContract(child))
    .map((child) => h("a", { href: context.urlTo(child) }, h("code", null, child.name)));
  const topic = h("a", { href: context.relativeURL(topicUrl(context, module, title)) }, h("strong", null, title));
  return h("p", null, topic, main.length > 0 ? ": " : "", separated(main, ", "));
}

function separated(items, separator) {
  return items.flatMap((item, index) => (index === 0 ? [item] : [separator, item]));
}
