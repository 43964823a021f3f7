import type { PlainFunctions } from "../../container/plain-functions";
import type { FormatCapacity } from "../../history/conversation";
import type { FormatTraits } from "../../history/history-format";
import type { ProviderExample } from "../../json/provider";
import type { JsonObject } from "../../json/record";
import type { MappedTool } from "../../mapping/tool-mapping";
import type { SubjectKind } from "../spec";

// The messages of conformance/schemas/v1/{declaration,request,reply}.schema.json.

/** What a provider says of itself. */
export interface Declared {
  name: string;
  kind: SubjectKind;
  profiles?: readonly string[];
  track?: boolean;
  release?: boolean;
  reply?: boolean;
  /** What `--from` takes for a dialect, where that is not `name`. */
  dialect?: string;
  canAsk?: boolean;
  runsHooksOf?: string;
  relink?: boolean;
  create?: boolean;
  log?: boolean;
  replaceLog?: boolean;
  withId?: boolean;
  reader?: boolean;
  /** It runs in toolpact's own harness, which can set up a `trial` of it and repair a whole history with it. */
  module?: boolean;
  capacity?: FormatCapacity;
  bodyField?: string;
  resultToClaude?: boolean;
  traits?: FormatTraits;
  /** The messages that a repair takes and gives. */
  format?: PlainFunctions["format"];
  host?: string;
  tools?: MappedTool[];
  hostOnly?: Record<string, string>;
  examples?: readonly ProviderExample[];
  warnings?: readonly string[];
  ruleFaults?: readonly string[];
  /** A default pack: part of the set, but not under test. */
  background?: boolean;
}

/** The answer to `start`. */
export interface Declaration {
  protocol: 1;
  providers: Declared[];
  /** What `createToolpact` makes of the providers. In a request, these are numbered after them. */
  composed?: Declared[];
  /** Plugins that give no provider. */
  empty?: string[];
}

/** One call to one provider. It never holds an expected result. */
export interface Request {
  provider: number;
  op: string;
  input: JsonObject;
}

/** The result, or how the provider misbehaved. */
export type Reply = { result: unknown } | Misbehaviour;

/** Why there is no result. */
export interface Misbehaviour {
  error: string;
  /** The requirement that it breaks, if that is not ALL-3. */
  breaks?: string;
  /** The provider hung or exited, so to ask again costs a timeout or a restart. */
  stopped?: boolean;
  /** In an answer to `start`: the error already says which plugin it is about. */
  namesPlugin?: boolean;
}

/** Where the providers under test run. */
export interface Harness {
  declaration: Declaration;
  /** What was printed to stdout while the providers loaded. */
  noise?: string;
  ask(request: Request): Promise<Reply> | Reply;
  close(): void;
}
