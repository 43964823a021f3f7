import { groupOf } from "./manual.mjs";

/** Cuts a rendered page at its headings. A section has its address, its text and the exports that it names. */
export function collectSections(tokens, { model, url }) {
  const page = { url, group: groupOf(model), title: model.isProject() ? "Overview" : model.name };
  const sections = [{ page, url, title: page.title, text: "", exports: [] }];
  for (const [index, token] of tokens.entries()) {
    const before = tokens[index - 1];
    const isHeading = before?.type === "heading_open";
    if (isHeading && before.tag !== "h1")
      sections.push({ page, url: `${url}#${before.attrGet("id")}`, title: textOf(token), text: "", exports: [] });
    const section = sections.at(-1);
    if (!isHeading) section.text += ` ${textOf(token)}`;
    section.exports.push(...(token.meta?.exports ?? []));
  }
  return sections;
}

function textOf({ type, content, children }) {
  if (children) return children.map(textOf).join("");
  if (type === "softbreak") return " ";
  return ["text", "code_inline", "fence"].includes(type) ? content : "";
}
