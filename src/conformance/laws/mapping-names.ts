import { distance } from "fastest-levenshtein";
import { CLAUDE_TOOL_NAMES, claudeTool } from "../../conversation/claude-tools";
import { parametersOf } from "../../mapping/parameter";
import type { MappedTool } from "../../mapping/tool-mapping";
import { nearestWord, suggest } from "../../text/suggest";
import { expectThat } from "../expect";
import { lawOver, type Law } from "./law";
import { SITUATIONS } from "./situations";

/** The laws on the names that a mapping gives to Claude's tools, their arguments and their differences. */
export function declaredNameLaws(tools: readonly MappedTool[]): Law[] {
  const noneOf = (faultsOf: (tool: MappedTool) => string[]) => async () => {
    const faults = [...new Set(tools.flatMap(faultsOf))];
    expectThat(faults.length === 0, () => faults.join("\n"));
  };
  return [
    lawOver([{}], {
      id: "law/mapping/argument-names",
      description: "its rules name only arguments that Claude's tools have",
      requirements: ["MAP-22"],
      check: noneOf(argumentFaults),
    }),
    lawOver([{}], {
      id: "law/mapping/tool-names",
      description: "no tool's name is a near miss of one of Claude's",
      requirements: ["MAP-23"],
      check: noneOf(nameFaults),
    }),
    lawOver([{}], {
      id: "law/mapping/difference-names",
      description: "its differences name known situations",
      requirements: ["MAP-28"],
      check: noneOf(differenceFaults),
    }),
  ];
}

function argumentFaults({ claude, schemas, ignored, strayArguments = [] }: MappedTool): string[] {
  const builtIn = Object.keys(parametersOf(claudeTool(claude)?.schema) ?? {});
  const declared = Object.keys(parametersOf(schemas?.claude) ?? {});
  const known = [...new Set([...builtIn, ...declared])];
  const absent = builtIn.filter((name) => !declared.includes(name));
  // A schema may add an argument of another version of Claude Code, but not respell one of this version's.
  const respelt = declared.filter(
    (name) =>
      !builtIn.includes(name) && name.length > 2 && absent.some((one) => nearestWord(name, [one]) && isSlip(name, one)),
  );
  const unknown = (ignored?.toHost ?? []).filter((name) => known.length > 0 && !known.includes(name));
  return [...strayArguments, ...unknown, ...respelt].map(
    (name) => `${claude} has no argument "${name}". ${suggest(name, builtIn.length > 0 ? builtIn : declared)}`,
  );
}

/** Two other letters make a short name another word, unless they only changed places. */
function isSlip(written: string, known: string): boolean {
  const [one, other] = [written.toLowerCase(), known.toLowerCase()];
  const lettersOf = (name: string) => [...name].sort().join("");
  return known.length > 5 || distance(one, other) <= 1 || lettersOf(one) === lettersOf(other);
}

function nameFaults({ claude }: MappedTool): string[] {
  const nearest = CLAUDE_TOOL_NAMES.includes(claude) ? undefined : nearestWord(claude, CLAUDE_TOOL_NAMES);
  return nearest === undefined || !isSlip(claude, nearest)
    ? []
    : [`Claude has no tool "${claude}". Did you mean "${nearest}"?`];
}

function differenceFaults({ claude, differences = {} }: MappedTool): string[] {
  return Object.keys(differences)
    .filter((name) => !SITUATIONS.includes(name) && !name.startsWith("x-"))
    .map(
      (name) =>
        `${claude}: unknown situation "${name}" in differences. ${suggest(name, SITUATIONS)} A name of your own starts with "x-".`,
    );
}
