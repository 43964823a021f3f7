// TypeDoc's search knows whole pages only, and cuts "MAP-4" in two. This one knows each section of the manual.
import { build } from "esbuild";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** Replaces TypeDoc's index with a script that holds our records and searches them. A script also loads from disk. */
export async function writeSearch(folder, { sections, router }) {
  const records = [...sections.map(sectionRecord), ...apiRecords(router)];
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL("search-dialog.mjs", import.meta.url))],
    bundle: true,
    minify: true,
    write: false,
  });
  const script = `window.searchRecords = ${JSON.stringify(records)};\n${outputFiles[0].text}`;
  await writeFile(join(folder, "assets/search.js"), script);
}

function sectionRecord({ page, url, title, text }) {
  const place = url === page.url ? page.group : `${page.group} › ${page.title}`;
  return { url, title, place, text: oneLine(text) };
}

function apiRecords(router) {
  const declarations = router.getLinkTargets().filter((one) => one.isDeclaration() && !one.isReference());
  return declarations.map((declaration) => {
    const comment = declaration.comment ?? declaration.signatures?.[0].comment;
    return {
      url: router.getFullUrl(declaration),
      title: declaration.name,
      place: declaration.parent.isProject() ? "API" : `API › ${declaration.parent.getFriendlyFullName()}`,
      text: oneLine(summaryOf(comment)),
      isMember: !router.hasOwnDocument(declaration),
    };
  });
}

function summaryOf(comment) {
  const parts = comment?.summary ?? [];
  return parts.map(({ text }) => text.replaceAll("`", "")).join("");
}

function oneLine(text) {
  return text.replace(/\s+/g, " ").trim();
}
