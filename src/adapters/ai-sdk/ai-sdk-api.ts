// The parts of the AI SDK, 6 and 7, that the adapter uses. It is an optional peer, so its own types can't be imported.

export interface Call {
  toolCallId: string;
  toolName: string;
  input: unknown;
}

/** A part of a message or of a step. Which fields it has goes by its type. */
export interface Part extends Partial<Call> {
  type: string;
  approvalId?: string;
  approved?: boolean;
  /** The call names no known tool, or its input fails the tool's schema. */
  invalid?: boolean;
  providerExecuted?: boolean;
  output?: unknown;
  error?: unknown;
}

export interface Message {
  role: string;
  content: string | Part[];
}

export interface CallOptions {
  toolCallId: string;
  abortSignal?: AbortSignal;
  messages?: Message[];
  /** The tool's context, as version 7 gives it to `needsApproval`. */
  context?: unknown;
  /** The same, as it gives it to `toolApproval`. */
  toolContext?: unknown;
}

export interface Tool {
  execute?(input: unknown, options: CallOptions): unknown;
  needsApproval?: boolean | ((input: unknown, options: CallOptions) => boolean | PromiseLike<boolean>);
}

export type Tools = Record<string, Tool>;

export type ApprovalStatus = string | { type: string; reason?: string } | undefined;
type Approver<Arguments extends unknown[]> = (...given: Arguments) => ApprovalStatus | PromiseLike<ApprovalStatus>;

/** Version 7's option: one function for all calls, or an entry for each tool. */
export type ToolApproval =
  Approver<[{ toolCall: Call }]> | Record<string, ApprovalStatus | Approver<[unknown, CallOptions]>>;

export interface Step {
  content: Part[];
}

export type PrepareStep = (step: { messages: Message[] }) => Promise<{ messages?: Message[] } | undefined>;

export interface TextOptions {
  prompt?: string | Message[];
  messages?: Message[];
  tools?: Tools;
  toolApproval?: ToolApproval;
  prepareStep?: PrepareStep;
  experimental_prepareStep?: PrepareStep;
  onStepEnd?(step: Step): unknown;
  onStepFinish?(step: Step): unknown;
}
