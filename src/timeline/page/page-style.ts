/** The page's style sheet. A status is always in words too, never in colour alone. */
export const STYLE = `
:root { color-scheme: light dark; --back: #fff; --panel: #f5f6f8; --ink: #1c2128; --soft: #59636e; --line: #dde1e6;
  --accent: #0b5fd0; --success: #1a7f47; --failure: #c62832; --open: #8a5d00; }
@media (prefers-color-scheme: dark) { :root { --back: #12161c; --panel: #1b212a; --ink: #e4e8ee; --soft: #9aa5b2;
  --line: #303946; --accent: #74b0ff; --success: #4fc384; --failure: #ff8088; --open: #e3b341; } }
* { box-sizing: border-box; }
html { scroll-padding-top: 5rem; }
body { margin: 0 auto; max-width: 80rem; padding: 1.25rem 1.5rem 3rem; background: var(--back); color: var(--ink); font: 14px/1.45 system-ui, sans-serif; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: -2px; }
header { display: flex; flex-wrap: wrap; gap: 1rem 3rem; justify-content: space-between; align-items: start; }
h1 { margin: 0; font-size: 1.25rem; overflow-wrap: anywhere; }
header p { margin: .25rem 0; color: var(--soft); }
.totals { max-height: 12rem; overflow: auto; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .1rem 0 .1rem 1.5rem; text-align: right; font-weight: normal; }
thead th { color: var(--soft); border-bottom: 1px solid var(--line); }
tr > :first-child { padding-left: 0; text-align: left; }
.controls { position: sticky; top: 0; z-index: 1; display: flex; flex-wrap: wrap; gap: .5rem; align-items: center; padding: .75rem 0; background: var(--back); border-bottom: 1px solid var(--line); }
input, select { max-width: 100%; padding: .35rem .6rem; border: 1px solid var(--line); border-radius: 6px; background: var(--panel); color: inherit; font: inherit; }
input { flex: 1 1 14rem; }
#count { color: var(--soft); }
summary, .axis { display: grid; grid-template-columns: minmax(0, 1fr) 7.5rem 5.5rem minmax(0, 34%); gap: .75rem; align-items: center; padding: 0 .5rem; }
summary { min-height: 30px; border-radius: 6px; cursor: pointer; list-style: none; }
summary:hover, .user > summary { background: var(--panel); }
.user { margin-top: .5rem; }
.what { display: flex; gap: .6rem; min-width: 0; margin-left: calc(var(--depth) * 1.5rem); white-space: nowrap; }
.what::before { content: "\\25B8"; color: var(--soft); }
[open] .what::before { content: "\\25BE"; }
.nested .what { padding-left: .5rem; border-left: 2px solid var(--accent); }
.row:not(.call) .what { grid-column: 1 / -1; }
.label { flex: none; min-width: 4.5rem; max-width: 50%; overflow: hidden; text-overflow: ellipsis; font-weight: 600; }
.text { overflow: hidden; text-overflow: ellipsis; unicode-bidi: isolate; }
.user .label { color: var(--accent); }
.note summary, .thinking summary, .assistant .label, .duration { color: var(--soft); }
.note .label, .thinking .label, .assistant .label { font-weight: normal; }
.call .text, pre { font: 12.5px/1.6 ui-monospace, monospace; }
.call { --status: var(--open); } .success { --status: var(--success); } .failure, .denied { --status: var(--failure); }
.status { color: var(--status); }
.duration { text-align: right; font-variant-numeric: tabular-nums; }
.track { position: relative; height: 30px; border-inline: 1px solid var(--line); }
.bar { position: absolute; top: 9px; height: 12px; min-width: 3px; border-radius: 3px; background: var(--status); }
.scale { grid-column: 4; display: flex; justify-content: space-between; gap: 1rem; margin-top: .4rem; border-bottom: 1px solid var(--line); color: var(--soft); font-size: 11.5px; white-space: nowrap; }
.body { margin: .25rem .5rem .75rem 1.6rem; }
h3 { margin: .5rem 0 .15rem; color: var(--soft); font-size: 12px; font-weight: 600; }
pre { max-height: 24rem; margin: 0; padding: .4rem .7rem; overflow: auto; border-radius: 6px; background: var(--panel); white-space: pre-wrap; overflow-wrap: anywhere; }
.finding { margin: .15rem .5rem .4rem 1.6rem; padding: .25rem .7rem; border-left: 3px solid var(--status); background: var(--panel); overflow-wrap: anywhere; }
.finding b { color: var(--status); } .error { --status: var(--failure); } .warning { --status: var(--open); }
@media (max-width: 44rem) { summary, .axis { grid-template-columns: minmax(0, 1fr) 4.5rem 4.5rem; gap: 0 .5rem; } .track, .scale { grid-column: 1 / -1; } }
`;
