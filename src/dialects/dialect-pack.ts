import type { Condition } from "../json/condition";
import type { PackHeader } from "../json/provider";
import type { JsonObject } from "../json/record";
import type { Decision } from "../policy/control-policy";

/** An EventDialect as rules. Wherever it names a field, dots lead into objects and lists. */
export interface DialectPack extends PackHeader {
  /** Marks the pack's kind. */
  kind: "dialect";
  /** What `--from` takes. The default is the pack's name. */
  dialect?: string;
  /** The ToolMapping that its tool names belong to. Absent where they are Claude's. */
  host?: string;
  /** The environment variable in which the host tells its hook the project's root. */
  projectVariable?: string;
  /** True where the host starts its hook in the session's folder, while a call's `cwd` may be any. */
  startsInSessionFolder?: boolean;
  /** The dialect of another agent whose hooks this host runs too. A line that this one knows is then read in this one. */
  runsHooksOf?: string;
  /** False where the host can't safely ask a person. The hook then makes an ask a deny. The default is true. */
  canAsk?: boolean;
  /** What a line of this host has. */
  recognises: Condition;
  /** Claude's fields that every event gets. */
  fields?: Record<string, JsonTemplate>;
  /** Fields that every event of some lines gets, after `fields`. Of the rules that fit, a later one wins. */
  fieldRules?: Pick<EventRule, "when" | "fields">[];
  /**
   * Each rule that fits a line gives an event. A line that none fits is one event, with `fields` alone. If `fields` names
   * its kind, and the pack has no `replies`, that event gets `toolpact_bookkeeping: true`.
   */
  events?: EventRule[];
  /** What the hook answers. The first rule that fits counts. Absent where the events come from no hook. */
  replies?: ReplyRule[];
  /** Lines and what they give, which conformance runs. */
  examples?: DialectExample[];
}

/** JSON that stands for itself, but for the {@link Placeholder}s in it. A field whose value is absent is left out. */
export type JsonTemplate =
  string | number | boolean | null | Placeholder | JsonTemplate[] | { [field: string]: JsonTemplate };

/** A value that is taken from the line, or one that is made of parts and is absent if one of them is. */
export type Placeholder =
  | {
      /** The field. Of a list, the first that is present counts. */
      $from: string | string[];
      /**
       * `json` reads JSON text. `text` joins the `text` of a list of content blocks. `seconds` turns a number of seconds
       * into milliseconds. Other values stay as they are.
       */
      $as?: "json" | "text" | "seconds";
      /** The value if no field is present. */
      $default?: JsonTemplate;
    }
  | {
      /** The pieces of a text, which are joined. */
      $join: JsonTemplate[];
    }
  | {
      /** A start and an end, each ISO 8601 text or milliseconds. It gives the milliseconds between them. */
      $elapsed: [JsonTemplate, JsonTemplate];
    };

/** An event that a line gives. */
export interface EventRule {
  /** Claude Code's name for the event, such as `PreToolUse`. */
  event: string;
  /** A list in the line. The rule is tried on each of its items, which `when` and `fields` know as `$item`. */
  each?: string;
  /** A condition on the line's fields. */
  when?: Condition;
  /** Claude's fields that this event gets. */
  fields?: Record<string, JsonTemplate>;
}

/** An answer of the hook. Its names are `behavior`, `message`, `rule`, `reason`, `updatedInput`, `narrowedInput` and `line`. */
export interface ReplyRule {
  /** When it is given. `behavior` is absent if no policy has an opinion. */
  when?: Condition;
  /** A text is written as it is, and anything else as a line of JSON. */
  stdout?: JsonTemplate;
  /** Written as `stdout` is. */
  stderr?: JsonTemplate;
  /** The default is 0. */
  exitCode?: number;
}

/** A line, and what the dialect must make of it. */
export interface DialectExample {
  /** What the example shows. */
  description: string;
  /** The host's line. */
  line: JsonObject;
  /** The default is true. */
  recognised?: boolean;
  /** The fields that each of its events must have. */
  events?: JsonObject[];
  /** The decision that `reply` answers with. Absent for no opinion. */
  decision?: Decision;
  /** The whole reply. JSON has its fields in the order of the rule's. */
  reply?: {
    /** The text on stdout, or its JSON. */
    stdout?: unknown;
    /** The same, on stderr. */
    stderr?: unknown;
    /** The exit code. */
    exitCode?: number;
  };
}
