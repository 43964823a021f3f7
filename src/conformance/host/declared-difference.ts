import { own } from "../../json/record";
import type { MappedTool, ToolCall } from "../../mapping/tool-mapping";
import type { HostFixture } from "./host-fixtures";

/** A call whose outcome on the host was not Claude Code's. */
interface WrongOutcome {
  fixture: HostFixture;
  /** What the host was sent. */
  calls: readonly ToolCall[];
  /** The outcome would have been right if the host had flagged it as an error. */
  onlyLacksError: boolean;
}

/** A situation that an outcome falls under. */
export interface Difference {
  situation: string;
  /** Claude's name for the tool that would declare it. */
  tool: string;
  /** The mapping's words, if it does declare it. */
  declared?: string;
}

/** The difference that the mapping declares for a wrong outcome, or else one that it could declare. */
export function differenceFor(tools: readonly MappedTool[], outcome: WrongOutcome): Difference | undefined {
  const { fixture, calls, onlyLacksError } = outcome;
  const lookUp = (tool: string, situation: string): Difference => {
    const texts = tools.filter(({ claude }) => claude === tool).map(({ differences }) => own(differences, situation));
    return { situation, tool, declared: texts.find(Boolean) as string | undefined };
  };
  const candidates = fixture.situation ? [lookUp(fixture.call.name, fixture.situation)] : [];
  if (onlyLacksError) {
    // A shell that loses the exit code loses that of a fallback too, so Bash declares it once for all.
    const isShell = ({ name }: ToolCall) => tools.some(({ claude, host }) => claude === "Bash" && host === name);
    if (calls.every(isShell)) candidates.push(lookUp("Bash", "exit-code"));
    const ofTool = lookUp(fixture.call.name, "exit-code");
    if (ofTool.declared) candidates.push(ofTool);
  }
  return candidates.find(({ declared }) => declared) ?? candidates[0];
}
