// Strings, so that a plugin can ask for one without importing this package.

/** Resolves each ToolMapping, in the plugins' order: use `@injectAll`. */
export const TOOL_MAPPING = "toolpact.ToolMapping";

/** Resolves every ControlPolicy as one. With `@injectAll` it resolves each, in the plugins' order. */
export const CONTROL_POLICY = "toolpact.ControlPolicy";

/** Resolves the Pairer. A Pairer class that asks for it gets the one that it replaces. */
export const PAIRER = "toolpact.Pairer";

/** Resolves the Reorderer. A Reorderer class that asks for it gets the one that it replaces. */
export const REORDERER = "toolpact.Reorderer";

/** Resolves each EventDialect, in the plugins' order: use `@injectAll`. */
export const EVENT_DIALECT = "toolpact.EventDialect";

/** Resolves each HistoryFormat, in the plugins' order: use `@injectAll`. */
export const HISTORY_FORMAT = "toolpact.HistoryFormat";

/** Resolves each Agent, in the plugins' order: use `@injectAll`. */
export const AGENT = "toolpact.Agent";

/** Resolves a Guard over the instance's policies, for calls in Claude's names. */
export const GUARD = "toolpact.Guard";
