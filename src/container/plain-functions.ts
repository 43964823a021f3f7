/**
 * Code that no container composes, given to the conformance suite alone. Each function has the name of one of its kind's
 * operations, takes that operation's arguments in order, and returns its result.
 */
export interface PlainFunctions {
  /** Which operations it has. */
  kind: "repair" | "conversation" | "control" | "stream" | "replay";
  /** What reports call it. The default is the plugin's name. */
  name?: string;
  /** The messages that a repair takes and gives. */
  format?: "anthropic" | "openai-chat";
  /** The further requirements that it claims to meet. */
  profiles?: readonly string[];
  [operation: string]: unknown;
}
