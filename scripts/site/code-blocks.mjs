// What the manual's blocks of code have on the site: links to the API, and a Copy that takes only the commands.
import { JSX } from "typedoc";
import { parse } from "unbash";

const h = JSX.createElement;
const PROMPT = "$ ";
const HERE_DOCUMENT = /(?<!<)<<-?\s*['"]?([A-Za-z_]\w*)/g;
/** A name that the highlighter put in a `span` of its own, which it never does inside a string or a comment. */
const HIGHLIGHTED_NAME = /(?<=<span class="hl-\d+">\s*)\w+(?=\s*<\/span>)/g;

/** A markdown-it plugin. A fence's `meta.links` has the address of each name in it that is to be a link. */
export function codeBlocks(markdown) {
  const { rules } = markdown.renderer;
  const renderFence = rules.fence;
  rules.fence = (tokens, index, ...rest) => {
    const { info, content, meta } = tokens[index];
    const html = renderFence(tokens, index, ...rest).replace(HIGHLIGHTED_NAME, (name) =>
      meta?.links.has(name) ? JSX.renderElement(h("a", { href: meta.links.get(name) }, name)) : name,
    );
    const commands = info.split(" ")[0] === "console" ? commandsOf(content) : "";
    if (!commands) return html;
    // TypeDoc's button copies the text of the element before it.
    return html.replace("<button", () => `${JSX.renderElement(h("span", { hidden: true }, commands))}<button`);
  };
  // An indented block gets the button too.
  rules.code_block = (tokens, index, ...rest) => {
    tokens[index].info = "text";
    return rules.fence(tokens, index, ...rest);
  };
}

/** The commands of a terminal's transcript, without the prompts and the output. */
export function commandsOf(transcript) {
  const commands = [];
  for (const line of transcript.trimEnd().split("\n")) {
    if (commands.length > 0 && isUnfinished(commands.at(-1))) commands.push(`${commands.pop()}\n${line}`);
    else if (line.startsWith(PROMPT)) commands.push(line.slice(PROMPT.length));
  }
  return commands.join("\n");
}

/** Whether a shell would wait for another line. The parser, like bash, forgives the first two at the end of a script. */
function isUnfinished(command) {
  if (command.endsWith("\\")) return true;
  const lines = command.split("\n").map((line) => line.trim());
  if ([...command.matchAll(HERE_DOCUMENT)].some(([, end]) => !lines.includes(end))) return true;
  return parse(command).errors !== undefined;
}
