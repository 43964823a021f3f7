// TypeDoc's search knows whole pages only, and cuts "MAP-4" in two. This one knows each section of the manual.
import { typesOfSignatures } from "./api-topics.mjs";

/** What can be found: each section of the manual, and each export and member of the API. */
export function searchRecords({ sections, router }) {
  return [...sections.map(sectionRecord), ...apiRecords(router)];
}

function sectionRecord({ page, url, title, text }) {
  const place = url === page.url ? page.group : `${page.group} › ${page.title}`;
  return { url, title, place, text: oneLine(text), kind: url === page.url ? "page" : "section" };
}

function apiRecords(router) {
  const declarations = router.getLinkTargets().filter((one) => one.isDeclaration() && !one.isReference());
  const functions = declarations.filter((one) => one.signatures && router.hasOwnDocument(one));
  return declarations.map((declaration) => {
    const comment = declaration.comment ?? declaration.signatures?.[0].comment;
    // A function's name and "options" should also find the type of its options.
    const users = functions.filter((one) => typesOfSignatures(one).includes(declaration)).map(({ name }) => name);
    const usage = users.length > 0 ? `Used by ${[...new Set(users)].join(", ")}.` : "";
    return {
      url: router.getFullUrl(declaration),
      title: declaration.name,
      place: declaration.parent.isProject() ? "API" : `API › ${declaration.parent.getFriendlyFullName()}`,
      text: oneLine(`${summaryOf(comment)} ${usage}`),
      kind: router.hasOwnDocument(declaration) ? "export" : "member",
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
