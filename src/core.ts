/**
 * The contracts, the container that composes them, and the functions on conversations. It uses no Node API, so it also
 * runs in a browser or an edge runtime.
 *
 * @module toolpact/core
 */
export type { Agent, SettingsPlace } from "./agents/agent";
export type { AgentSessions, NewSession, SessionMachine, SessionPlace } from "./agents/agent-sessions";
export type { AgentSetup, HookEntries, HookFile, HookTrust, ModuleFile, SetupMachine } from "./agents/agent-setup";
export type { AgentTrial, Diagnosis, Launch, ScriptedCall, TrialMachine, TrialRun } from "./agents/agent-trial";
export type { Toolpact, ToolpactOptions } from "./container/create-toolpact";
export { createGuard } from "./guard/create-guard";
export { createToolpact } from "./guard/create-toolpact";
export { unreadableTools } from "./guard/unreadable-tools";
export { decideForHost } from "./guard/decide-for-host";
export { unjudged } from "./guard/failure";
export type { CallOutcome, Disk, Guard, GuardedCall, GuardedResult, GuardOptions } from "./guard/guard";
export type { NamedPolicy } from "./policy/combine-policies";
export { reorderToolUseAndHookMessages } from "./container/defaults";
export type { InstanceOptions } from "./container/instance-options";
export { pairToolEvents } from "./container/pair-tool-events";
export { definePlugin } from "./container/define-plugin";
export type { Plugin, Provided, RulePack } from "./container/plugin";
export type {
  DialectExample,
  DialectPack,
  EventRule,
  JsonTemplate,
  Placeholder,
  ReplyRule,
} from "./dialects/dialect-pack";
export type { EventDialect, HookReply } from "./dialects/event-dialect";
export { toHookEvents } from "./dialects/to-hook-events";
export type {
  Answer,
  AnsweredCall,
  Attachment,
  CallResult,
  Conversation,
  ConversationMessage,
  FormatCapacity,
  NewHistory,
  Prompt,
  Words,
} from "./history/conversation";
export type { EditLog, ReplayedEntry } from "./history/edit-log";
export type {
  Approval,
  CallPart,
  EntryEdit,
  EntryLink,
  EntryReading,
  EntryWriting,
  HistoryPart,
  ItemId,
  Media,
  OtherPart,
  PartOrigin,
  Recipient,
  ResultOutcome,
  ResultPart,
  TextPart,
  ThinkingPart,
  WrittenPart,
} from "./history/entry-reading";
export type {
  EmbeddedHistory,
  EntryReader,
  FormatTarget,
  FormatTraits,
  HistoryFormat,
  InnerCall,
  InnerCallReader,
  RequestFacts,
  SentEntries,
  RuleLevel,
  SubagentFile,
  TranscriptFolder,
} from "./history/history-format";
export {
  AGENT,
  CONTROL_POLICY,
  EVENT_DIALECT,
  GUARD,
  HISTORY_FORMAT,
  PAIRER,
  REORDERER,
  TOOL_MAPPING,
} from "./container/tokens";
export { buildToolContext, type ToolContext } from "./conversation/build-tool-context";
export type { CallRole, Entry } from "./conversation/entry";
export { getToolUseId } from "./conversation/get-tool-use-id";
export { removeOrphanToolUses } from "./conversation/remove-orphan-tool-uses";
export { splitMessageBlocks } from "./conversation/split-message-blocks";
export type { Condition, ValueBounds, ValueTest } from "./json/condition";
export type { PackHeader, Provider, ProviderExample } from "./json/provider";
export type { JsonObject } from "./json/record";
export type { JsonSchema } from "./json/schema";
export type {
  ArgumentRule,
  ArgumentRules,
  HostShell,
  ItemRules,
  MappingExample,
  MappingPack,
  McpNaming,
  PatchRule,
  Route,
  ShellCommand,
  ShellRule,
  ToolRules,
  WordGroup,
} from "./mapping/mapping-pack";
export type { HostMapping } from "./mapping/merge-mappings";
export type {
  MappedTool,
  MappingContext,
  ToolCall,
  ToolMapping,
  ToolResult,
  Translation,
} from "./mapping/tool-mapping";
export type { OrderingExample, OrderingPack, OrderingSlot } from "./ordering/ordering-pack";
export type { Reorderer } from "./ordering/reorderer";
export type { HookEvent, PairTracker, Pairer, ReleaseOptions, ToolPair } from "./pairing/pairer";
export type { CloserRule, EndRule, PairingExample, PairingPack } from "./pairing/pairing-pack";
export { unpairedEvents } from "./pairing/unpaired-events";
export type { Doubt, FileGuard } from "./policy/file-guard";
export type { CallSource, ControlPolicy, Decision, PolicyFile, ToolRequest } from "./policy/control-policy";
export type { PolicyExamples, PolicyPack, PolicyRule, Verdict } from "./policy/policy-pack";
export type { PackVocabulary, ProgramFacts, ToolFacts } from "./policy/program-facts";
export {
  checkHistory,
  repairHistory,
  type HistoryCheck,
  type HistoryOptions,
  type HistoryRepair,
  type RequestRepair,
} from "./repair/check-history";
export { convertHistory, type ConvertOptions, type HistoryConversion } from "./convert/convert-history";
export type { CallNote, CallVerdict, ConversionReport } from "./convert/report";
export type { Severity } from "./repair/rule";
export type { Change, Finding } from "./repair/run-rules";
export { InputError } from "./text/input-error";
export { emitSpans, type EmittedSpan, type SpanOptions, type SpanTracer } from "./timeline/emit-spans";
export type { ListingRules, ResultRules } from "./mapping/result-rules";
export type { PlainFunctions } from "./container/plain-functions";
export type { HostPaths, PathReplacement, PathStep } from "./mapping/host-paths";
