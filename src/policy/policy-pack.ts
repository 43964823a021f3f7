import type { PackHeader } from "../json/provider";
import type { Decision } from "./control-policy";

/** A ControlPolicy as rules. Of the rules that match, deny beats ask beats allow. */
export interface PolicyPack extends PackHeader {
  /** Marks the pack's kind. */
  kind: "policy";
  /** The rules. Their order matters only to which of two equal decisions is reported. */
  rules: PolicyRule[];
  /** What holds when no rule decides. Without it, the pack then has no opinion. */
  otherwise?: Verdict;
}

/** What a rule decides. */
export interface Verdict {
  /** The name that decisions give the rule. */
  id: string;
  /** The decision. */
  decision: Decision["behavior"];
  /** The reason, for the model or the person who is asked. */
  message?: string;
}

/** A rule matches a call that meets all of its conditions. */
export interface PolicyRule extends Verdict {
  /** Tool names, in which `*` is any text. */
  tool: string | string[];
}
