// Turns the spec's lists of cases into folded cases. Their data goes straight into HTML as text, past any Markdown.
import { once } from "node:events";
import { isDeepStrictEqual } from "node:util";
import { Worker } from "node:worker_threads";
import { JSX } from "typedoc";
import { FIXTURES, HOST_CALLS, LAWS } from "../spec/cases.mjs";
import { readableJson } from "../spec/markdown.mjs";

const h = JSX.createElement;
const code = (text) => h("code", null, text);

/** The HTML of each case, by its id. */
export async function renderCases() {
  // A worker's stack is larger than a program's, and would hide a mutant that overflows it.
  const worker = new Worker(new URL("law-examples.mjs", import.meta.url), { resourceLimits: { stackSizeMb: 1 } });
  const [examples] = await once(worker, "message");
  const bodies = [
    [FIXTURES, fixtureBody],
    [HOST_CALLS, hostCallBody],
    [LAWS, (law) => lawBody(examples.get(law.id))],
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
  const summary = h("summary", null, description, " ", code(id));
  return JSX.renderElement(h("details", { class: "case" }, summary, body));
}

function figure(label, text) {
  return h("figure", null, h("figcaption", null, label), h("pre", { tabIndex: 0 }, text));
}

async function labelled(label, value) {
  return figure(label, await readableJson(value));
}

async function fixtureBody({ op, law, input, expect, profile, host, format }) {
  const limits = Object.entries({ profile, host, format }).filter(([, value]) => value);
  const notes = limits.map(([name, value]) => h("p", null, `Only for the ${name} `, code(value), "."));
  if (law) return [notes, await labelled(["Input, on which ", code(law), " must hold"], input)];
  const expected =
    expect.schema === undefined
      ? labelled("Expected result", expect.result)
      : labelled("JSON Schema that the result must fit", expect.schema);
  return [notes, await labelled(["Input of ", code(op)], input), await expected];
}

async function hostCallBody({ call, expect }) {
  return [await labelled("Claude's call", call), await labelled("Expected outcome on the host", expect)];
}

function lawBody({ failure, pass }) {
  return failure ? failureBody(failure) : passBody(pass);
}

function failureBody({ file, source, id, lines }) {
  const note = source.includes('require("./mutate")')
    ? h(
        "p",
        null,
        code("mutate"),
        " takes a plugin from ",
        code("sound/"),
        " and replaces the first text with the second.",
      )
    : null;
  return [
    figure(["A plugin that breaks this law: ", code(file)], source.trimEnd()),
    note,
    figure(["What the suite prints for ", code(id)], lines.join("\n")),
  ];
}

async function passBody({ provider, input, calls, op, asked, answer }) {
  const call = calls === 1 ? "The law's call" : `The last of the law's ${calls} calls`;
  return [
    await labelled(["An input that the suite makes for ", code(provider)], input),
    isDeepStrictEqual(asked, input) ? null : await labelled([`${call}, to `, code(op)], asked),
    await labelled(["The result of ", code(op), ", with which the law holds"], answer),
  ];
}
