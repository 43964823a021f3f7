/** A cell with more characters than this is prose, which needs a column of some width to be read. */
const LONGEST_LABEL = 50;

/** A markdown-it plugin: a table that is too wide for the page scrolls, instead of squeezing its prose. */
export function scrollingTables(markdown) {
  const { rules } = markdown.renderer;
  rules.table_open = () => '<div class="scrolls" tabindex="0"><table>';
  rules.table_close = () => "</table></div>";
  rules.td_open = (tokens, index, options, _env, renderer) => {
    const text = tokens[index + 1].children.map(({ content }) => content).join("");
    if (text.length > LONGEST_LABEL) tokens[index].attrSet("class", "prose");
    return renderer.renderToken(tokens, index, options);
  };
}
