import type { Rule } from "./rule";
import { rule as abortedTurnResult } from "./rules/aborted-turn-result";
import { rule as brokenParentLink } from "./rules/broken-parent-link";
import { rule as bypassedMessages } from "./rules/bypassed-messages";
import { rule as cutOffArguments } from "./rules/cut-off-arguments";
import { rule as displacedResult } from "./rules/displaced-result";
import { rule as duplicateResult } from "./rules/duplicate-result";
import { rule as emptyContent } from "./rules/empty-content";
import { rule as emptyErrorResult } from "./rules/empty-error-result";
import { rule as endsInAnswer } from "./rules/ends-in-answer";
import { rule as endsInThinking } from "./rules/ends-in-thinking";
import { rule as imageInErrorResult } from "./rules/image-in-error-result";
import { rule as invalidId } from "./rules/invalid-id";
import { rule as invalidItemId } from "./rules/invalid-item-id";
import { rule as invalidName } from "./rules/invalid-name";
import { rule as loneReasoning } from "./rules/lone-reasoning";
import { rule as loneSurrogate } from "./rules/lone-surrogate";
import { rule as missingArguments } from "./rules/missing-arguments";
import { rule as missingReasoning } from "./rules/missing-reasoning";
import { rule as missingSignature } from "./rules/missing-signature";
import { rule as missingTool } from "./rules/missing-tool";
import { rule as orphanResult } from "./rules/orphan-result";
import { rule as promptAfterResult } from "./rules/prompt-after-result";
import { rule as repeatedCall } from "./rules/repeated-call";
import { rule as sharedEntryId } from "./rules/shared-entry-id";
import { rule as splitResults } from "./rules/split-results";
import { rule as splitServerTool } from "./rules/split-server-tool";
import { rule as strayApproval } from "./rules/stray-approval";
import { rule as textBeforeResult } from "./rules/text-before-result";
import { rule as textClosesServerTool } from "./rules/text-closes-server-tool";
import { rule as tornLine } from "./rules/torn-line";
import { rule as unansweredCall } from "./rules/unanswered-call";
import { rule as unsignedThinking } from "./rules/unsigned-thinking";

/** In the order in which they mend: the file, then each part, then the pairs, then where things stand. */
export const RULES: readonly Rule[] = [
  tornLine,
  sharedEntryId,
  brokenParentLink,
  bypassedMessages,
  abortedTurnResult,
  repeatedCall,
  invalidName,
  missingArguments,
  cutOffArguments,
  loneSurrogate,
  unsignedThinking,
  loneReasoning,
  emptyErrorResult,
  emptyContent,
  duplicateResult,
  orphanResult,
  invalidId,
  invalidItemId,
  missingTool,
  splitServerTool,
  displacedResult,
  textBeforeResult,
  splitResults,
  strayApproval,
  unansweredCall,
  imageInErrorResult,
  textClosesServerTool,
  promptAfterResult,
  missingReasoning,
  missingSignature,
  endsInThinking,
  endsInAnswer,
];
