import { JSX } from "typedoc";
import { groupOf, GROUPS, pagesIn } from "./manual.mjs";

const h = JSX.createElement;

/** The group that a page is in. */
export function groupOfPage({ model, url }) {
  return model.isDocument() || url === "index.html" ? groupOf(model) : "API";
}

/** The five groups. One is open at a time, so that the last is in sight however long the others grow. */
export function sidebar(context, page) {
  const { project } = page;
  const item = (title, url, ...nested) => {
    const current = url === page.url ? { class: "current", "aria-current": "page" } : {};
    return h("li", null, h("a", { href: context.relativeURL(url), ...current }, title), ...nested);
  };
  const itemOf = (model, ...nested) => item(model.name, context.router.getFullUrl(model), ...nested);
  const group = (title, items) =>
    h("details", { name: "group", open: title === groupOfPage(page) }, h("summary", null, title), h("ul", null, items));

  const manual = Object.values(GROUPS).map((title) => {
    const items = pagesIn(title, project).map((document) => itemOf(document));
    return group(title, title === GROUPS.start ? [item("Overview", "index.html"), ...items] : items);
  });
  const modules = project.children.map((module) => {
    const isOpen = [page.model, page.model.parent].includes(module) && module.categories.length > 1;
    if (!isOpen) return itemOf(module);
    const topics = module.categories.map(({ title }) => item(title, topicUrl(context, module, title)));
    return itemOf(module, h("ul", null, topics));
  });
  const api = group("API", [item("By topic", "modules.html"), ...modules]);
  return h("nav", { class: "tsd-navigation groups", "aria-label": "Site" }, manual, api);
}

/** Where a module's page lists the exports of a topic. */
export function topicUrl(context, module, title) {
  const url = context.router.getFullUrl(module);
  if (module.categories.length === 1) return url;
  return `${url}#${title.toLowerCase().replaceAll(" ", "-")}`;
}
