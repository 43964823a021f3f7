/** The page's style sheet. A status is always in words too, never in colour alone. */
export const STYLE = `
:root { color-scheme: light dark; --back: #fff; --panel: #f5f6f8; --ink: #1c2128; --soft: #59636e; --line: #dde1e6;
  --accent: #0b5fd0; --success: #1a7f47; --failure: #c62832; --open: #8a5d00; --added: #d9f5e1; --removed: #ffe3e3;
  --tint: #e7f0fd; }
@media (prefers-color-scheme: dark) {
  :root { --back: #12161c; --panel: #1b212a; --ink: #e4e8ee; --soft: #9aa5b2; --line: #303946;
    --accent: #74b0ff; --success: #4fc384; --failure: #ff8088; --open: #e3b341; --added: #17382a; --removed: #45222a;
    --tint: #18283f; }
}
* { box-sizing: border-box; }
/* What gets the focus stays clear of the controls. Padding on the page would scroll it at each letter of a search. */
#list, #list * { scroll-margin-top: 6.5rem; }
body { margin: 0 auto; max-width: 80rem; padding: 1.25rem 1.5rem 3rem; background: var(--back); color: var(--ink);
  font: 14px/1.45 system-ui, sans-serif; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: -2px; }
a { color: var(--accent); text-underline-offset: 2px; }
[hidden] { display: none; }
mark { border-radius: 2px; background: #ffdf5d; color: #1c2128; }

/* The header */
header { display: flex; flex-wrap: wrap; gap: .5rem 3rem; justify-content: space-between; align-items: start; }
header > div { min-width: 0; }
#overview { flex: 1 1 20rem; }
h1 { margin: 0; font-size: 1.25rem; overflow-wrap: anywhere; }
header p { margin: .25rem 0; }
h2 { margin: .6rem 0 .1rem; font-size: 1em; }
.files { max-height: 50vh; overflow-y: auto; }
header .file { margin: 0; overflow-wrap: anywhere; }
.file a { font: 12.5px/1.6 ui-monospace, monospace; unicode-bidi: isolate; }
.file a:not(:hover) { text-decoration: none; }
.file span { margin-left: .2rem; font-size: 12px; }
.added { color: var(--success); }
.removed { color: var(--failure); }
.aside { color: var(--soft); }
#legend { display: flex; flex-wrap: wrap; gap: .25rem 1.25rem; margin-top: .9rem; color: var(--soft); font-size: 12px; }
.swatch { display: inline-block; width: 1.5rem; height: 8px; border-radius: 2px; background: var(--success); }
.keys { margin-left: auto; }
kbd { padding: 0 .3rem; border: 1px solid var(--line); border-radius: 4px; font: inherit; font-size: 12px; }
.totals { overflow-x: auto; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .1rem 0 .1rem 1.25rem; text-align: right; font-weight: normal; white-space: nowrap; }
thead th { color: var(--soft); border-bottom: 1px solid var(--line); }
tr > :first-child { min-width: 4rem; padding-left: 0; text-align: left; white-space: normal; overflow-wrap: anywhere; }

/* The controls */
#controls { position: sticky; top: 0; z-index: 1; display: flex; flex-wrap: wrap; gap: .5rem; align-items: center;
  padding: .75rem 0; background: var(--back); border-bottom: 1px solid var(--line); }
input, select, button { min-width: 0; padding: .35rem .6rem; border: 1px solid var(--line); border-radius: 6px;
  background: var(--panel); color: inherit; font: inherit; }
input { flex: 1 1 10rem; }
button { cursor: pointer; }
.more { margin-top: .2rem; padding: .1rem .5rem; font-size: 12px; }
select { max-width: 12rem; }
.choices { display: flex; gap: .5rem; }
#count { color: var(--soft); font-variant-numeric: tabular-nums; }

/* A closed row, and the axis above it */
/* A short list must not pull the controls down from under the pointer. */
.filtered { min-height: 100vh; }
#notice { margin: 0; color: var(--soft); }
#notice:not(:empty) { padding: .6rem .5rem 0; }
summary, .axis { display: grid; grid-template-columns: minmax(0, 1fr) auto 5.5rem minmax(0, 26%); gap: 0 .75rem;
  align-items: center; padding: 0 .5rem; }
summary { min-height: 30px; border-radius: 6px; cursor: pointer; list-style: none; }
summary:hover, .user > summary { background: var(--panel); }
.user { margin-top: .5rem; }
.what { display: flex; gap: .6rem; align-items: baseline; min-width: 0; margin-left: calc(var(--depth) * 1.5rem);
  white-space: nowrap; }
.what::before { content: "\\25B8"; color: var(--soft); }
[open] .what::before { content: "\\25BE"; }
.nested .what { padding-left: .5rem; border-left: 2px solid var(--accent); }
.row:not(.call) summary { display: flex; }
.label { flex: none; min-width: 4.5rem; max-width: 70%; font-weight: 600; white-space: normal; overflow-wrap: anywhere; }
.row:not(.call) .label { max-width: 20rem; }
.text { overflow: hidden; text-overflow: ellipsis; }
.label, .text, .session b { unicode-bidi: isolate; }
.user .label { color: var(--accent); }
.note summary, .thinking summary, .assistant .label, .duration { color: var(--soft); }
.note .label, .thinking .label, .assistant .label { font-weight: normal; }
.call .text, pre, code { font: 12.5px/1.6 ui-monospace, monospace; }
.call { --status: var(--open); }
.success { --status: var(--success); }
.ended { --status: var(--soft); }
.failure, .denied { --status: var(--failure); }
.state { display: flex; gap: .4rem; align-items: center; white-space: nowrap; }
.status { color: var(--status); }
.badge { padding: 0 .45rem; border: 1px solid; border-radius: 1rem; color: var(--failure); font-size: 12px;
  line-height: 18px; }
.tag { padding: 0 .4rem; border: 1px solid transparent; border-radius: 4px; background: var(--tint); color: var(--accent);
  font-size: 12px; line-height: 18px; white-space: nowrap; }
.tag.late { border: 1px dashed; background: none; }
.duration { text-align: right; font-variant-numeric: tabular-nums; white-space: nowrap; }
.track { position: relative; align-self: stretch; border-inline: 1px solid var(--line); }
.bar { position: absolute; top: calc(50% - 6px); height: 12px; min-width: 2px; border-radius: 2px; background: var(--status); }
.late .bar { min-width: 6px; background: repeating-linear-gradient(135deg, var(--status) 0 2px, transparent 2px 4px);
  box-shadow: inset 0 0 0 1px var(--status); }
/* A bracket joins the bars of parallel calls. */
.joined::before { content: ""; position: absolute; inset: 0 100% 0 -8px; border: solid var(--accent); border-width: 0 0 0 2px; }
.joined.first::before { top: calc(50% - 1px); border-top-width: 2px; border-top-left-radius: 4px; }
.joined.last::before { bottom: calc(50% - 1px); border-bottom-width: 2px; border-bottom-left-radius: 4px; }
.fold { margin-left: calc(var(--depth) * 1.5rem + 1.5rem); padding: .2rem .5rem; border: 0; background: none;
  color: var(--accent); font-size: 12px; text-align: left; }
.fold::before { content: "\\25B8" / ""; margin-right: .4rem; }
.fold[aria-expanded="true"]::before { content: "\\25BE" / ""; }
.axis { align-items: end; margin-top: .6rem; padding-bottom: .1rem; border-bottom: 1px solid var(--line);
  color: var(--soft); font-size: 12px; }
.session { grid-column: 1 / 4; overflow-wrap: anywhere; }
.session b { margin-right: .5rem; color: var(--ink); }
.scale { display: flex; justify-content: space-between; white-space: nowrap; }

/* An open row, and the findings below a row */
.body { margin: .25rem .5rem .75rem calc(var(--depth) * 1.5rem + 1.6rem); }
.about { display: flex; flex-wrap: wrap; gap: 0 1rem; align-items: baseline; margin: .35rem 0 0; color: var(--soft);
  font-size: 12px; overflow-wrap: anywhere; }
h3 { margin: .5rem 0 .15rem; color: var(--soft); font-size: 12px; font-weight: 600; overflow-wrap: anywhere; }
pre { position: relative; max-height: 24rem; margin: 0; padding: .4rem .7rem; overflow: auto; border-radius: 6px;
  background: var(--panel); white-space: pre-wrap; overflow-wrap: anywhere; tab-size: 4; }
pre:empty::before { content: "empty"; color: var(--soft); font-style: italic; }
ins, del { display: block; margin: 0 -.7rem; padding: 0 .7rem; text-decoration: none; }
ins { background: var(--added); }
del { background: var(--removed); }
.findings { margin: .15rem .5rem .4rem calc(var(--depth) * 1.5rem + 1.6rem); }
.finding, .hook-fault { margin: 0 0 2px; padding: .25rem .7rem; border-left: 3px solid var(--status); background: var(--panel);
  overflow-wrap: anywhere; }
.said { display: block; max-height: 7.5em; overflow-y: auto; white-space: pre-wrap; }
.finding b, .hook-fault b { color: var(--status); }
.mend { display: block; color: var(--soft); }
.mend code { display: block; color: var(--ink); white-space: pre-wrap; user-select: all; }
.error { --status: var(--failure); }
.warning { --status: var(--open); }

@media (max-width: 60rem) {
  summary, .axis { grid-template-columns: minmax(0, 1fr) auto 5.5rem minmax(0, 16%); }
}

/* On a phone, a call has three lines: its tool and status, its command, and its bar. A long name takes a line of its own. */
@media (max-width: 44rem) {
  body { padding: .75rem .6rem 2rem; }
  .keys { display: none; }
  .totals, table, .choices { width: 100%; }
  th, td { padding-left: .6rem; font-size: 13px; white-space: normal; }
  tr > :first-child { min-width: 4.5rem; }
  .choices { flex-wrap: wrap; gap: .4rem; }
  select { flex: 1 1 0; max-width: none; padding-inline: .1rem; font-size: 13px; }
  #file { flex-basis: 100%; }
  #list, #list * { scroll-margin-top: 9rem; }
  summary { padding: .3rem .4rem; }
  .call summary { display: flex; flex-wrap: wrap; gap: .1rem .5rem; padding-left: 1.3rem; }
  .call .what { display: contents; }
  .call .what::before { width: .4rem; margin-left: -.9rem; }
  .call .label { flex: 0 1 auto; max-width: 100%; }
  .what, .nested .what { flex: 1; margin: 0; padding: 0; border: 0; }
  .nested { margin-top: 0; }
  .nested summary { border-radius: 0; box-shadow: inset calc(var(--depth) * 2px) 0 var(--accent); }
  .label { min-width: 0; }
  .row:not(.call) .label { max-width: 50%; }
  .text { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2; white-space: normal;
    overflow-wrap: anywhere; }
  .call .text { order: 1; width: 100%; line-break: anywhere; }
  .state { flex-wrap: wrap; justify-content: end; gap: .1rem .4rem; margin-left: auto; }
  .track { order: 2; flex: 1; align-self: center; height: 6px; }
  .duration { order: 3; width: 4.6rem; font-size: 12px; line-height: 1; }
  .duration:has(+ :empty) { display: none; }
  .joined::before { content: none; }
  .fold { margin-left: .5rem; padding-block: .4rem; }
  .track:empty { display: none; }
  .bar { top: 0; height: 6px; }
  .axis { display: block; }
  .session b { display: block; }
  .scale { margin: 0 5rem 0 .8rem; }
  .body, .findings { margin-inline: .4rem; }
}
`;
