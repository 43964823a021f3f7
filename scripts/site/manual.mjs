// The manual's pages: where each is on the site, and in which group of the sidebar.
import { relative, sep } from "node:path";
import { KindRouter } from "typedoc";

/** The sidebar's groups of pages, by their folder in docs/. */
export const GROUPS = { start: "Start", guides: "Guides", reference: "Reference", spec: "Spec" };

/** A page's Markdown file, from the repository's folder. */
export function pathOf(document) {
  return relative(".", document.project.files.getReflectionPath(document)).replaceAll(sep, "/");
}

/** The group of a page. The README, which TypeDoc takes for the project, is in Start, and CONTRIBUTING in Reference. */
export function groupOf(model) {
  if (model.isProject()) return GROUPS.start;
  const [, folder] = pathOf(model).split("/");
  return GROUPS[folder] ?? GROUPS.reference;
}

/** A group's pages, by the `order` in their front matter. Those with none come last. */
export function pagesIn(group, project) {
  const orderOf = ({ frontmatter }) => frontmatter.order ?? Number.MAX_SAFE_INTEGER;
  return project.documents.filter((page) => groupOf(page) === group).sort((a, b) => orderOf(a) - orderOf(b));
}

/** Gives a page the path of its file, so that what a failure of `conform` names is also an address on the site. */
export class SiteRouter extends KindRouter {
  getIdealBaseName(reflection) {
    if (!reflection.isDocument()) return super.getIdealBaseName(reflection);
    return pathOf(reflection).replace(/\.md$/, "");
  }
}
