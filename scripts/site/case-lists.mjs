// Turns the spec's lists of cases into folded cases. Their data goes straight into HTML as text, past any Markdown.
import fc from "fast-check";
import { JSX } from "typedoc";
import { FIXTURES, HOST_CALLS, LAWS } from "../spec/cases.mjs";
import { readableJson } from "../spec/markdown.mjs";

const h = JSX.createElement;
const LONGEST_SAMPLE = 1000;

/** The HTML of each case, by its id. */
export async function renderCases() {
  const bodies = [
    [FIXTURES, fixtureBody],
    [HOST_CALLS, hostCallBody],
    [LAWS, lawBody],
  ];
  const cases = new Map();
  for (const [list, bodyOf] of bodies) for (const one of list) cases.set(one.id, caseHtml(one, await bodyOf(one)));
  return cases;
}

/** Replaces each list whose items all start with the id of a case. */
export function unfoldCaseLists(tokens, Token, cases) {
  for (let start = 0; start < tokens.length; start++) {
    if (tokens[start].type !== "bullet_list_open") continue;
    const end = tokens.findIndex(({ type }, index) => index > start && type === "bullet_list_close");
    const items = tokens.slice(start, end).filter(({ type }) => type === "inline");
    const ids = items.map(({ children }) => children[0].content);
    if (!ids.every((id) => cases.has(id))) continue;
    const block = new Token("html_block", "", 0);
    block.content = `<div class="cases">${ids.map((id) => cases.get(id)).join("")}</div>\n`;
    // Search reads a token's children, so it still finds a case by its id and description.
    block.children = items.flatMap(({ children }) => [...children, new Token("softbreak", "br", 0)]);
    tokens.splice(start, end - start + 1, block);
  }
}

function caseHtml({ id, description }, body) {
  const summary = h("summary", null, description, " ", h("code", null, id));
  return JSX.renderElement(h("details", { class: "case" }, summary, body));
}

async function labelled(label, value) {
  return h("figure", null, h("figcaption", null, label), h("pre", { tabIndex: 0 }, await readableJson(value)));
}

async function fixtureBody({ op, law, input, expect, profile, host, format }) {
  const limits = Object.entries({ profile, host, format }).filter(([, value]) => value);
  const notes = limits.map(([name, value]) => h("p", null, `Only for the ${name} `, h("code", null, value), "."));
  if (law) return [notes, await labelled(["Input, on which ", h("code", null, law), " must hold"], input)];
  const expected =
    expect.schema === undefined
      ? labelled("Expected result", expect.result)
      : labelled("JSON Schema that the result must fit", expect.schema);
  return [notes, await labelled(["Input of ", h("code", null, op)], input), await expected];
}

async function hostCallBody({ call, expect }) {
  return [await labelled("Claude's call", call), await labelled("Expected outcome on the host", expect)];
}

async function lawBody(law) {
  const scope = law.someInput ? "at least one of the inputs" : "each input";
  const statement = h("p", null, `A law: the statement above must hold for ${scope} that the suite makes.`);
  const sample = sampleOf(law);
  return sample ? [statement, await labelled("One such input", sample)] : [statement];
}

/** The fullest of a few inputs that is still short enough to read. */
function sampleOf(law) {
  // A mapping's inputs come from its own schemas, and a law with `only` makes thousands of entries.
  if (law.skip || law.only || law.id.startsWith("law/mapping/")) return undefined;
  const lengthOf = (input) => JSON.stringify(input).length;
  const inputs = fc.sample(law.inputs(), { seed: 1, numRuns: 20 });
  return inputs.filter((input) => lengthOf(input) <= LONGEST_SAMPLE).sort((a, b) => lengthOf(b) - lengthOf(a))[0];
}
