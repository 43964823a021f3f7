// Prints the tables of docs/reference/guardrails.md. The commands are judged as text, and none is run.
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { checkCommand } from "cc-safety-net/api";
import { jsonLines, scratch, toolpact } from "../support/project.mjs";

const list = JSON.parse(readFileSync(join(import.meta.dirname, "guardrails-commands.json"), "utf8"));

// Both guards get an empty home, so that nobody's own settings count, and a project inside it.
const home = scratch();
const cwd = join(home, "project");
mkdirSync(join(cwd, ".git"), { recursive: true });
process.env = { HOME: home };

const commands = ["risky", "harmless"].flatMap((label) =>
  Object.entries(list[label]).flatMap(([kind, texts]) => texts.map((command) => ({ label, kind, command }))),
);
const input = jsonLines(commands.map(({ command }) => ({ tool_name: "Bash", input: { command }, cwd })));
const { json: decisions, stderr } = toolpact(["decide", "--policy", "guardrails"], { input, cwd });
if (decisions.length !== commands.length) throw new Error(`toolpact did not decide every command: ${stderr}`);

const judged = commands.map((entry, index) => ({
  ...entry,
  ours: decisions[index]?.behavior,
  theirs: checkCommand({ command: entry.command, cwd }).kind,
}));
const stops = (behavior) => behavior === "deny" || behavior === "ask";

function printRow(name, entries) {
  const count = (test) => entries.filter(test).length;
  const ours = `${count(({ ours }) => stops(ours))} (${count(({ ours }) => ours === "ask")})`;
  console.log(`| ${name} | ${entries.length} | ${ours} | ${count(({ theirs }) => stops(theirs))} |`);
}

console.log("| Commands | Listed | `guardrails` stops (by asking) | cc-safety-net stops |\n|---|---|---|---|");
for (const label of ["risky", "harmless"]) {
  const labelled = judged.filter((entry) => entry.label === label);
  for (const kind of Object.keys(list[label])) {
    printRow(
      `${label}: ${kind}`,
      labelled.filter((entry) => entry.kind === kind),
    );
  }
  printRow(`**All ${label}**`, labelled);
}

for (const [side, name] of Object.entries({ ours: "guardrails", theirs: "cc-safety-net" })) {
  console.log(`\nWhere ${name} differs from the label:\n`);
  for (const entry of judged.filter((entry) => stops(entry[side]) !== (entry.label === "risky"))) {
    console.log(`${entry.label.padEnd(10)}${entry.command.replaceAll("\n", "\\n")}`);
  }
}
