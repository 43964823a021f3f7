import { MCP_PREFIX } from "../conversation/mcp-name";
import { listOf } from "../json/record";
import { shorten } from "../text/printable";
import type { Action } from "./action";
import type { CompiledRule } from "./compile-rule";
import type { JudgedCall } from "./conditions/condition";
import type { Decision, ToolRequest } from "./control-policy";
import { guessedCalls } from "./guessed-calls";
import { unreadArguments } from "./unread-arguments";
import type { Vocabulary } from "./vocabulary";

/** A call, and what it does. */
interface ReadCall {
  call: JudgedCall;
  actions: Action[];
}

/** What a pack lends to the question. */
interface PackParts {
  /** Its denies and asks. */
  guards: readonly CompiledRule[];
  vocabulary: Vocabulary;
  read(request: ToolRequest): ReadCall;
}

/** The ask for a call that may break a deny or an ask in a part that the engine can't read for certain. */
export function unreadQuestion(
  request: ToolRequest,
  { call, actions }: ReadCall,
  pack: PackParts,
): Decision | undefined {
  const { vocabulary } = pack;
  // Under its first name the call has met the other rules already.
  const guards = request.isOtherName ? pack.guards.filter(namesMcpTool) : pack.guards;
  if (guards.length === 0) return undefined;

  function hiddenIn(done: readonly Action[]): Decision | undefined {
    const hidden = done.find(({ hides }) => hides === "always" || (hides === "when typed" && request.typingIsUnseen));
    if (!hidden || !guards.some(({ written }) => written.command ?? written.path)) return undefined;
    return { behavior: "ask", message: `The rules can't be applied to ${hidden.label}.`, rule: "unreadable" };
  }

  const hidden = hiddenIn(actions);
  if (hidden) return hidden;
  for (const action of request.isOtherName ? actions.filter(({ asks }) => asks) : []) {
    const broken = guards.find((rule) => rule.matches(call, action));
    if (broken) return questionAbout(action.file!.paths[0]!, broken);
  }
  const unread = unreadArguments(call.tool, call.input, vocabulary);
  if (Object.keys(unread).length === 0) return undefined;

  // An extra argument may name the folder in which a known tool runs its command.
  const commandName = vocabulary.tool(call.tool)?.command;
  const given = commandName === undefined ? unread : { ...unread, [commandName]: call.input[commandName] };
  for (const { tool, input, isNamed } of guessedCalls(call.tool, given)) {
    const guess = pack.read({ ...request, tool_name: tool, input });
    const underOwnName = { ...guess.call, tool: call.tool, input: { ...call.input, ...input } };
    const done = guess.actions.filter(({ isMention }) => !isMention);
    const broken = guards.find(
      (rule) =>
        (isNamed || rule.subject) &&
        done.some((action) => rule.matches(guess.call, action) || rule.matches(underOwnName, action)),
    );
    if (broken) return questionAbout(Object.values(input)[0]!, broken);
    const hiddenInGuess = isNamed ? hiddenIn(done) : undefined;
    if (hiddenInGuess) return hiddenInGuess;
  }
  return undefined;
}

function namesMcpTool({ written }: CompiledRule): boolean {
  return listOf(written.tool).some((name) => name.startsWith(MCP_PREFIX));
}

function questionAbout(text: string, { decision: { rule } }: CompiledRule): Decision {
  const message = `This call's arguments hold ${JSON.stringify(shorten(text, 200))}, which the rule "${rule}" stops.`;
  return { behavior: "ask", message, rule };
}
