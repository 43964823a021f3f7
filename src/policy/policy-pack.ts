import type { PackHeader } from "../json/provider";
import type { JsonSchema } from "../json/schema";
import type { Decision, ToolRequest } from "./control-policy";
import type { PackVocabulary } from "./program-facts";

/** A ControlPolicy as rules, in Claude's tool names. Of the rules that match, deny beats ask beats allow. */
export interface PolicyPack extends PackHeader {
  /** Marks the pack's kind. */
  kind: "policy";
  /** The rules. Their order matters only to which of two equal decisions is reported. */
  rules: PolicyRule[];
  /** What holds when no rule decides. Without it, the pack then has no opinion. */
  otherwise?: Verdict;
  /** The folder that a path pattern with one leading `/` starts from. The default is the request's `project`. */
  root?: string;
  /** No pattern allows a command that Claude Code asks about despite an allow, such as one with a brace list. */
  plainCommandsOnly?: boolean;
  /** More programs, harmless variables and tools for the engine to know. */
  vocabulary?: PackVocabulary;
}

/** What a rule decides. */
export interface Verdict {
  /** The name that decisions give the rule. The default is the pack's name and the rule's place. */
  id?: string;
  /** The decision. */
  decision: Decision["behavior"];
  /** The reason, for the model or the person who is asked. */
  message?: string;
}

/** A rule matches what meets all of its conditions. Of a list of patterns, one is enough. */
export interface PolicyRule extends Verdict {
  /** Tool names, in which `*` is any text. `mcp__server` is each tool of that server. */
  tool?: string | string[];
  /** A JSON Schema that the arguments must meet. */
  input?: JsonSchema;
  /** Patterns for single arguments, by name, in which `*` is any text. */
  arguments?: Record<string, string>;
  /** Patterns for one simple command of a shell command. */
  command?: string | string[];
  /** Gitignore patterns for a file that is read or edited. */
  path?: string | string[];
  /** Patterns for the host name of a URL. */
  domain?: string | string[];
  /** Calls that the rule must and must not match, which conformance runs. */
  examples?: PolicyExamples;
}

/** A string is a command, a path, a URL or a tool's name, whichever the rule is about. */
export interface PolicyExamples {
  /** What the rule must match. */
  match?: (string | ToolRequest)[];
  /** What it must not. */
  notMatch?: (string | ToolRequest)[];
}
