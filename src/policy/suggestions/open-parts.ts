import type { Action } from "../action";
import { actionsOf } from "../actions-of";
import { compileRule, type CompiledRule } from "../compile-rule";
import type { JudgedCall } from "../conditions/condition";
import type { PolicyPack } from "../policy-pack";
import { Vocabulary } from "../vocabulary";
import { commandPart, programOf } from "./command-part";
import { filePart, listingPart } from "./file-part";
import type { Part } from "./part";
import { fetchPart, toolPart } from "./tool-part";

/** Finds the parts of a call that one pack's allows leave open. Another pack's don't count, as an allow is never shared. */
export class OpenParts {
  private readonly vocabulary: Vocabulary;
  private readonly allows: CompiledRule[];

  constructor({ rules, root, name, vocabulary }: PolicyPack) {
    // With the guard's own vocabulary, a command that it has just read is not parsed again.
    this.vocabulary = Vocabulary.of(vocabulary);
    this.allows = rules
      .filter(({ decision }) => decision === "allow")
      .flatMap((written) =>
        compileRule({ written, root, place: { source: name, pointer: "" }, vocabulary: this.vocabulary }, name),
      );
  }

  /** All of a call that its parts depend on. The text that an edit writes is not among it. */
  subjectOf(tool: string, input: JudgedCall["input"]): unknown[] {
    const facts = this.vocabulary.tool(tool);
    if (!facts) return [tool, ...Object.keys(input)];
    const names = [facts.command, facts.read, facts.edit, facts.search, facts.url?.split(".")[0]];
    return [tool, ...names.map((name) => name && input[name])];
  }

  of(call: JudgedCall): Part[] {
    const actions = actionsOf(call.tool, call.input, call.folders, this.vocabulary);
    return actions
      .filter((action) => action.needed && !this.allows.some((rule) => rule.matches(call, action)))
      .map((action) => this.partOf(action, actions, call));
  }

  private partOf({ command, file, url }: Action, actions: Action[], { tool, input, folders }: JudgedCall): Part {
    if (command?.invocation && !file) return commandPart(command, actions, folders);
    const facts = this.vocabulary.tool(tool);
    const program = mainProgram(actions) ?? tool;
    // It is a program's write outside the project.
    if (command) return { program, refusal: "outside" };
    if (file) return facts?.listsOnly ? listingPart(file, tool, folders) : filePart(file, program, folders);
    if (url && tool === "WebFetch") return fetchPart(tool, url);
    return facts?.command === undefined ? toolPart(tool, input) : { program, refusal: "unread" };
  }
}

/** The program that stands for a whole script. Agents put a `cd` before all sorts of commands, so it tells none apart. */
function mainProgram(actions: readonly Action[]): string | undefined {
  const main = actions.find(
    ({ command, needed }) => needed && command?.invocation?.program && !command.invocation.facts.changesFolder,
  );
  return main && programOf(main.command!.invocation!);
}
