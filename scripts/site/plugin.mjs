// The TypeDoc plugin that makes the site: typedoc.json names it. Each file beside it adds one feature.
import { Converter, PageEvent, PageKind, RendererEvent } from "typedoc";
import { linkExports } from "./api-links.mjs";
import { groupByTopic } from "./api-topics.mjs";
import { writeScripts } from "./browser-scripts.mjs";
import { renderCases, unfoldCaseLists } from "./case-lists.mjs";
import { codeBlocks } from "./code-blocks.mjs";
import { pathOf, SiteRouter } from "./manual.mjs";
import { searchRecords } from "./search-index.mjs";
import { collectSections } from "./sections.mjs";
import { scrollingTables } from "./tables.mjs";
import { themeWith } from "./theme.mjs";

const isManual = ({ kind }) => kind === PageKind.Document || kind === PageKind.Index;

export function load(app) {
  // What the features share: the page that is being rendered, the manual's sections so far, and the spec's cases.
  const site = { page: undefined, router: undefined, sections: [], cases: undefined };
  // The laws' examples are found while TypeDoc reads the source.
  const cases = renderCases();
  app.renderer.preRenderAsyncJobs.push(async () => {
    site.cases = await cases;
  });

  app.renderer.defineRouter("toolpact", SiteRouter);
  app.renderer.defineTheme("toolpact", themeWith(site.sections));
  // The low priority puts this after TypeDoc's own grouping.
  app.converter.on(Converter.EVENT_RESOLVE_END, ({ project }) => groupByTopic(project), -1000);

  app.renderer.on(RendererEvent.BEGIN, ({ pages }) => {
    site.router = app.renderer.router;
    // An API page links to the sections that name it, so the manual is rendered first.
    pages.sort((a, b) => Number(isManual(b)) - Number(isManual(a)));
  });
  app.renderer.on(PageEvent.BEGIN, (page) => {
    site.page = page;
  });
  app.renderer.postRenderAsyncJobs.push((event) => writeScripts(event.outputDirectory, searchRecords(site)));

  app.on("bootstrapEnd", () =>
    app.options.setValue("markdownItLoader", (markdown) => {
      const isInManual = () => isManual({ kind: site.page.pageKind });
      const isInSpec = () => site.page.model.isDocument() && pathOf(site.page.model).startsWith("docs/spec/");
      const addRule = (name, isWanted, rule) =>
        markdown.core.ruler.push(name, ({ tokens, Token }) => {
          if (isWanted()) rule(tokens, Token);
        });
      addRule("cases", isInSpec, (tokens, Token) => unfoldCaseLists(tokens, Token, site.cases));
      addRule("exports", isInManual, (tokens, Token) => linkExports(tokens, Token, site));
      addRule("home", isInManual, linkHomeByName);
      markdown.use(scrollingTables).use(codeBlocks);

      // A heading gets its anchor while it is rendered, so the sections are collected afterwards.
      const render = markdown.renderer.render.bind(markdown.renderer);
      markdown.renderer.render = (tokens, ...rest) => {
        const html = render(tokens, ...rest);
        if (isInManual()) site.sections.push(...collectSections(tokens, site.page));
        return html;
      };
    }),
  );
}

/** TypeDoc links to the README by its folder, which a browser shows as a list of files when the site is on disk. */
function linkHomeByName(tokens) {
  const links = tokens.flatMap(({ children }) => children ?? []).filter(({ type }) => type === "link_open");
  for (const link of links) link.attrSet("href", link.attrGet("href").replace(/^(\.\.?\/)+(?=#|$)/, "$&index.html"));
}
