import { DefaultTheme, DefaultThemeRenderContext, JSX, ReflectionKind } from "typedoc";
import { REQUIREMENTS } from "../../dist/conformance/spec.js";
import { declarationOf, isContract } from "./api-topics.mjs";
import { GROUPS } from "./manual.mjs";
import { groupOfPage, sidebar, topicUrl } from "./sidebar.mjs";

const h = JSX.createElement;

/** TypeDoc's theme, with our sidebar and API pages. `sections` are the manual's, by the time an API page is made. */
export function themeWith(sections) {
  class Context extends DefaultThemeRenderContext {
    constructor(...args) {
      super(...args);
      const { header, moduleMemberSummary, pageNavigation, reflectionTemplate } = this;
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
  return h("nav", { class: "in-manual", "aria-label": "In the manual" }, h("strong", null, "In the manual"), rows);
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
