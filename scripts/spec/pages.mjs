import { indexPage } from "./index-page.mjs";
import { kindPage } from "./kind-page.mjs";
import { KINDS } from "./kinds.mjs";
import { scenariosPage } from "./scenarios-page.mjs";

const PAGES = [
  ["index", indexPage],
  ["scenarios", scenariosPage],
  ...Object.keys(KINDS).map((kind) => [kind, (order) => kindPage(kind, order)]),
];

/** Each file of docs/spec/, and the function that makes it. */
export const SPEC_PAGES = Object.fromEntries(
  PAGES.map(([name, make], index) => [`docs/spec/${name}.md`, () => make(index + 1)]),
);
