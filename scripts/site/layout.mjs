// The frame of every page. TypeDoc's own hides the page until a script has drawn its sidebar, which loses the reader's
// place, and it puts the sidebar after the text, hundreds of Tabs away. The ids and classes are those of its script and style.
import { JSX } from "typedoc";

const h = JSX.createElement;
const SET_THEME = 'document.documentElement.dataset.theme = localStorage.getItem("tsd-theme") || "os";';

/** A whole page, around what `template` makes of it. */
export function layout(context, template, page) {
  // The text is made first, since that collects the headings which the sidebar lists.
  const content = [context.header(page), template(page)];
  const sidebar = h(
    "div",
    { class: "col-sidebar", id: "site-sidebar" },
    h("div", { class: "site-menu" }, context.sidebar(page)),
    h("div", { class: "page-menu" }, context.pageNavigation(page), context.settings()),
  );
  const main = h("main", { class: "col-content", id: "site-content", tabIndex: -1 }, content);
  return h(
    "html",
    { class: "default", lang: "en", "data-base": context.relativeURL("./") },
    head(context, page),
    h(
      "body",
      // If the body has no `display` of its own, TypeDoc's script jumps to the URL's anchor, even after Back or a reload.
      { style: "display: block" },
      h("a", { class: "skip-link", href: "#site-content" }, "Skip to the content"),
      toolbar(context, page),
      h("div", { class: "container container-main" }, sidebar, main),
      context.footer(),
      h("div", { class: "overlay" }),
    ),
  );
}

function head(context, { model, project }) {
  const asset = (name) => context.relativeURL(`assets/${name}`, true);
  return h(
    "head",
    null,
    h("meta", { charset: "utf-8" }),
    h("title", null, model.isProject() ? project.name : `${model.name} | ${project.name}`),
    h("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
    h("script", null, h(JSX.Raw, { html: SET_THEME })),
    ["style.css", "highlight.css", "custom.css"].map((name) => h("link", { rel: "stylesheet", href: asset(name) })),
    ["main.js", "page.js"].map((name) => h("script", { defer: true, src: asset(name) })),
    ["icons", "search"].map((name) => h("script", { async: true, src: asset(`${name}.js`), id: `tsd-${name}-script` })),
  );
}

function toolbar(context, { project }) {
  const widget = (id, label, icon, more) =>
    h("button", { id, class: "tsd-widget", "aria-label": label, ...more }, icon);
  return h(
    "header",
    { class: "tsd-page-toolbar" },
    h(
      "div",
      { class: "tsd-toolbar-contents container" },
      h("a", { href: context.relativeURL("index.html"), class: "title" }, project.name),
      widget("tsd-search-trigger", "Search", context.icons.search()),
      searchDialog(),
      widget("tsd-toolbar-menu-trigger", "Menu", context.icons.menu(), {
        "aria-controls": "site-sidebar",
        "aria-expanded": "false",
      }),
    ),
  );
}

function searchDialog() {
  return h(
    "dialog",
    { id: "tsd-search", "aria-label": "Search" },
    h("input", {
      id: "tsd-search-input",
      role: "combobox",
      "aria-label": "Search",
      "aria-controls": "tsd-search-results",
      "aria-autocomplete": "list",
      "aria-expanded": "true",
      autocapitalize: "off",
      autocomplete: "off",
      spellcheck: "false",
      maxLength: 100,
      placeholder: "A question, a name or a requirement's id",
    }),
    h("ul", { id: "tsd-search-results", role: "listbox" }),
    h("div", { id: "tsd-search-status", "aria-live": "polite", "aria-atomic": "true" }, "Loading…"),
  );
}
