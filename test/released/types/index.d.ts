import type { DependencyContainer } from "tsyringe";
export interface ArgumentRule {
  when?: Condition;
  to?: string;
  default?: unknown;
  value?: unknown;
  values?: Record<string, unknown>;
  multiply?: number;
  divide?: number;
  add?: number;
  endFrom?: string;
  countFrom?: string;
  round?: boolean;
  replace?: [string, string];
  absolute?: "claude" | "host" | "both";
  each?: string;
  items?: ItemRules;
  ignore?: string;
  lossy?: string;
  unsupported?: string;
}
export type ArgumentRules = Record<string, string | ArgumentRule | (string | ArgumentRule)[]>;
export declare const CONTROL_POLICY = "toolpact.ControlPolicy";
export type CallRole = "call" | "result" | "hook" | "hookProgress" | "progress";
export interface Change {
  rule: string;
  location: string;
  message: string;
  guess: boolean;
  warning?: string;
}
export interface CloserRule {
  event: string;
  closes: "session" | "agent" | "subagent" | "listed";
  list?: string;
}
export type Condition = Record<string, ValueTest> | readonly Record<string, ValueTest>[];
export interface ControlPolicy extends Provider {
  decide(request: ToolRequest): Decision | undefined;
  matchingRules?(request: ToolRequest): string[];
}
export interface Decision {
  behavior: "allow" | "ask" | "deny";
  message?: string;
  updatedInput?: Record<string, unknown>;
  rule?: string;
}
export interface EmittedSpan {
  setStatus(status: { code: number }): unknown;
  end(endTime: Date): unknown;
}
export interface EndRule {
  event: string;
  when?: Condition;
  status: "success" | "failure";
}
export interface Entry {
  type?: string;
  uuid?: string;
  [field: string]: unknown;
}
export interface Finding {
  rule: string;
  severity: Severity;
  location: string;
  message: string;
}
export type FormatName = "claude-code" | "pi" | "anthropic" | "openai-chat";
export interface HistoryCheck {
  format: FormatName;
  findings: Finding[];
}
export interface HistoryOptions {
  format?: FormatName;
}
export interface HistoryRepair<Message> {
  messages: Message[];
  changes: Change[];
  remaining: Finding[];
  deferred: Message[];
}
export interface HookEvent {
  hook_event_name?: string;
  tool_use_id?: string | null;
  [field: string]: unknown;
}
export interface HostMapping extends ToolMapping {
  toHostName(name: string): string;
  toClaudeName(name: string): string;
}
export interface HostShell {
  tool: string;
  argument: string;
}
export declare class InputError extends Error {
  readonly name = "InputError";
  constructor(source: string, problem: string, options?: ErrorOptions);
  static is(error: unknown): error is InputError;
}
export interface ItemRules {
  args?: ArgumentRules;
  set?: Record<string, unknown>;
}
export type JsonObject = Record<string, unknown>;
export type JsonSchema = JsonObject | boolean;
export interface MappedTool {
  claude: string;
  host: string;
  aliases?: string[];
  schemas?: {
    claude?: JsonSchema;
    host?: JsonSchema;
  };
  cosmetic?: string[];
}
export interface MappingContext {
  cwd?: string;
  hostTools?: string[];
  mcpServers?: string[];
}
export interface MappingExample {
  description: string;
  toHost?: Record<string, unknown>;
  toClaude?: Record<string, unknown>;
  context?: MappingContext;
  fidelity?: Translation["fidelity"];
  calls?: ToolCall[];
  notes?: string[];
  tool?: string;
}
export interface MappingPack extends PackHeader {
  kind: "mapping";
  host: string;
  shell?: HostShell;
  mcpNames?: McpNaming;
  tools: ToolRules[];
}
export interface McpNaming {
  prefix: string;
  separator: string;
  maxLength?: number;
}
export interface OrderingExample {
  description: string;
  entries: unknown[];
  order: string[];
}
export interface OrderingPack extends PackHeader {
  kind: "reorderer";
  slots: OrderingSlot[];
  orphans: "keep" | "hide";
  repeatedIds: "by-occurrence" | "last-wins";
  onlyIfLast?: Condition;
  examples?: OrderingExample[];
}
export interface OrderingSlot {
  takes: CallRole[];
  hookEvents?: string[];
}
export declare const PAIRER = "toolpact.Pairer";
export interface PackHeader {
  $schema?: string;
  apiVersion: 1;
  name: string;
  description?: string;
  profiles?: string[];
}
export interface PairTracker {
  push(event: HookEvent): ToolPair[];
  pairs(): ToolPair[];
}
export interface Pairer extends Provider {
  pair(events: readonly HookEvent[]): ToolPair[];
  track?(): PairTracker;
}
export interface PairingExample {
  description: string;
  events: unknown[];
  pairs: Record<string, unknown>[];
}
export interface PairingPack extends PackHeader {
  kind: "pairer";
  fields: Record<"kind" | "id" | "tool", string[]> & Partial<Record<"duration" | "session" | "agent", string[]>>;
  starts: string[];
  ends: EndRule[];
  closers?: CloserRule[];
  examples?: PairingExample[];
}
export interface Plugin {
  apiVersion: 1;
  name: string;
  toolMappings?: Provided<ToolMapping>[];
  controlPolicies?: Provided<ControlPolicy>[];
  pairer?: Provided<Pairer>;
  reorderer?: Provided<Reorderer>;
}
export interface PolicyExamples {
  match?: (string | ToolRequest)[];
  notMatch?: (string | ToolRequest)[];
}
export interface PolicyPack extends PackHeader {
  kind: "policy";
  rules: PolicyRule[];
  otherwise?: Verdict;
  root?: string;
}
export interface PolicyRule extends Verdict {
  tool?: string | string[];
  input?: JsonSchema;
  arguments?: Record<string, string>;
  command?: string | string[];
  path?: string | string[];
  domain?: string | string[];
  examples?: PolicyExamples;
}
export type Provided<T> = T | (new (...dependencies: never[]) => T);
export interface Provider {
  profiles?: readonly string[];
  examples?: readonly ProviderExample[];
  warnings?: readonly string[];
}
export interface ProviderExample {
  description: string;
  op: string;
  input: JsonObject;
  schema: JsonObject;
}
export declare const REORDERER = "toolpact.Reorderer";
export interface Reorderer extends Provider {
  reorder(entries: readonly Entry[], tail?: readonly Entry[]): Entry[];
}
export interface Route {
  when?: Condition;
  tool?: string;
  args?: ArgumentRules;
  set?: Record<string, unknown>;
  lossy?: string;
  unsupported?: string;
}
export type RulePack = MappingPack | PolicyPack | PairingPack | OrderingPack;
export type Severity = "error" | "warning";
export interface ShellCommand {
  argv: (string | WordGroup)[];
  ok?: number[];
}
export interface ShellRule {
  args?: ArgumentRules;
  cd?: string;
  pipeline: ShellCommand[];
}
export interface SpanOptions {
  includeArguments?: boolean;
  includeResults?: boolean;
}
export interface SpanTracer {
  startSpan(
    name: string,
    options: {
      startTime: Date;
      attributes: Record<string, string>;
    },
  ): EmittedSpan;
}
export declare const TOOL_MAPPING = "toolpact.ToolMapping";
export interface ToolCall {
  name: string;
  input: Record<string, unknown>;
}
export interface ToolContext {
  progressMessagesByToolUseID: Map<string, Entry[]>;
  siblingToolUseIDs: Map<string, Set<string>>;
  inProgressHookCounts: Map<string, Map<string, number>>;
  resolvedHookCounts: Map<string, Map<string, number>>;
}
export interface ToolMapping extends Provider {
  host: string;
  tools: MappedTool[];
  toHost(call: ToolCall, context?: MappingContext): Translation;
  toClaude(call: ToolCall, context?: MappingContext): Translation;
}
export interface ToolPair {
  pre: HookEvent;
  post: HookEvent | null;
  status: "in_progress" | "success" | "failure";
  duration_ms: number | null;
  tool_use_id: string;
  tool_name: string;
  closed_by?: string | null;
}
export interface ToolRequest {
  tool_name: string;
  input: Record<string, unknown>;
  cwd?: string;
}
export interface ToolRules extends MappedTool {
  args?: ArgumentRules;
  toHost?: Route[];
  toClaude?: Route[];
  shell?: ShellRule;
  examples?: MappingExample[];
}
export interface Toolpact {
  mapping(host: string): HostMapping;
  readonly policy: ControlPolicy;
  readonly pairer: Pairer;
  readonly reorderer: Reorderer;
  readonly container: DependencyContainer;
}
export interface ToolpactOptions {
  plugins?: readonly (Plugin | RulePack)[];
  parent?: DependencyContainer;
}
export interface Translation {
  fidelity: "exact" | "lossy" | "unsupported";
  calls: ToolCall[];
  notes: string[];
}
export interface ValueBounds {
  matches?: string;
  above?: number;
  below?: number;
  not?: ValueTest;
}
export type ValueTest = string | number | boolean | null | readonly ValueTest[] | ValueBounds;
export interface Verdict {
  id?: string;
  decision: Decision["behavior"];
  message?: string;
}
export interface WordGroup {
  when?: Condition;
  words: string[];
}
export declare function buildToolContext(entries: readonly Entry[]): ToolContext;
export declare function checkHistory(messages: readonly unknown[], options?: HistoryOptions): HistoryCheck;
export declare function createToolpact({ plugins, parent }?: ToolpactOptions): Toolpact;
export declare function decideForHost(
  policy: ControlPolicy,
  mapping: ToolMapping,
  call: ToolCall,
  context?: MappingContext,
): Decision | undefined;
export declare function definePlugin(plugin: Plugin | RulePack): Plugin;
export declare function emitSpans(
  pairs: readonly ToolPair[],
  tracer: SpanTracer,
  { includeArguments, includeResults }?: SpanOptions,
): void;
export declare function getToolUseId(entry: Entry): string | null;
export declare function loadPlugin(specifier: string, cwd?: string): Promise<Plugin>;
export declare function loadPolicy(specifier: string, cwd?: string): Promise<Plugin>;
export declare function pairToolEvents(events: readonly HookEvent[]): ToolPair[];
export declare function removeOrphanToolUses(entries: readonly Entry[]): Entry[];
export declare function reorderToolUseAndHookMessages(
  entries: readonly Entry[],
  tail?: readonly Entry[],
  reorderer?: Reorderer,
): Entry[];
export declare function repairHistory<Message>(
  messages: readonly Message[],
  options?: HistoryOptions,
): HistoryRepair<Message>;
export declare function splitMessageBlocks(entries: readonly Entry[]): Entry[];
export declare function unpairedEvents(events: readonly HookEvent[], pairs: readonly ToolPair[]): HookEvent[];
