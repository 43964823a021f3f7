import { own } from "../json/record";
import type { Place } from "../json/rule-error";
import type { ToolRules } from "./mapping-pack";
import { parametersOf } from "./parameter";
import { patchToClaude, patchToHost } from "./patch/patch-rules";
import { compileRouteAdditions } from "./route-additions";
import type { Router } from "./routing";
import { Notes, readArguments } from "./translate-arguments";

/** Both directions of a tool whose host takes a patch. An unknown argument passes through, as it does elsewhere. */
export function compilePatchRouters(
  tool: ToolRules,
  argument: string,
  place: Place,
): { toHost: Router; toClaude: Router } {
  const parameters = parametersOf(tool.schemas?.claude);
  const setOnWayOut = compileRouteAdditions(tool, "toHost", place);
  const setOnWayBack = compileRouteAdditions(tool, "toClaude", place);
  return {
    toHost(input) {
      const notes = new Notes();
      const given = [...readArguments(input, parameters, notes)];
      if (notes.unsupported.size > 0) return { target: tool.host, calls: [], notes };
      const known = Object.fromEntries(given.filter(([name]) => own(parameters, name) !== undefined));
      const unknown = Object.fromEntries(given.filter(([name]) => own(parameters, name) === undefined));
      const patch = patchToHost({ name: tool.claude, input: known }, argument);
      addAll(notes, patch);
      if (Object.hasOwn(unknown, argument)) notes.add({ lossy: OVERWRITES }, argument);
      const set = setOnWayOut(new Map(given), notes);
      const calls = patch.input ? [{ name: tool.host, input: { ...set, ...unknown, ...patch.input } }] : [];
      return { target: tool.host, calls, notes };
    },
    toClaude({ [argument]: text, ...unknown }, context) {
      const notes = new Notes();
      if (typeof text !== "string") {
        notes.add({ unsupported: "must be the text of a patch." }, argument);
        return { target: tool.claude, calls: [], notes };
      }
      const patch = patchToClaude(text, context);
      addAll(notes, patch);
      for (const name of Object.keys(unknown))
        if (patch.calls.some(({ input }) => Object.hasOwn(input, name))) notes.add({ lossy: OVERWRITES }, name);
      const set = setOnWayBack(new Map(Object.entries({ ...unknown, [argument]: text })), notes);
      const calls = patch.calls.map(({ name, input }) => ({ name, input: { ...set, ...unknown, ...input } }));
      return { target: tool.claude, calls, notes };
    },
  };
}

const OVERWRITES = "ignored: it would overwrite a translated argument.";

function addAll(notes: Notes, { lossy, unsupported }: { lossy: string[]; unsupported: string[] }): void {
  for (const note of lossy) notes.lossy.add(note);
  for (const note of unsupported) notes.unsupported.add(note);
}
