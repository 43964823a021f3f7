/** The spec's pages, in their order, by the kind that a requirement names. `manual` explains the kind. */
export const KINDS = {
  all: {
    title: "Every provider",
    summary: "What holds for each provider, whatever its kind",
    intro: "These requirements hold for every provider, besides those of its own kind.",
  },
  mapping: {
    title: "ToolMapping",
    summary: "Translates a tool call between Claude and a host",
    intro:
      "A `ToolMapping` translates Claude's tool calls for a host, which is the program that runs the tools, and back. " +
      "Each `Translation` states its fidelity: `exact`, `lossy` or `unsupported`.",
    manual: "reference/mapping.md",
  },
  policy: {
    title: "ControlPolicy",
    summary: "Allows or denies a tool call",
    intro: "A `ControlPolicy` is shown a tool call before it runs. It answers with a `Decision`, or has no opinion.",
    manual: "reference/policies.md",
  },
  pairer: {
    title: "Pairer",
    summary: "Joins each call with its outcome",
    intro:
      "A `Pairer` reads hook events, and gives a `ToolPair` for each call. The *pre* is the PreToolUse event, which " +
      "announces a call. The *post* is the PostToolUse or PostToolUseFailure event, which reports its outcome.",
    manual: "reference/pairing.md",
  },
  reorderer: {
    title: "Reorderer",
    summary: "Puts each call beside its hooks and its result",
    intro:
      "A `Reorderer` takes a transcript's entries in the order in which they were written, and gives them in the " +
      "order for reading: each call with its hooks and its result.",
    manual: "reference/ordering.md",
  },
  dialect: {
    title: "EventDialect",
    summary: "Reads another agent's events, and answers its hooks",
    intro:
      "An `EventDialect` turns the lines that another agent writes into hook events, and a decision into the reply " +
      "that the agent expects from a hook.",
    manual: "reference/hook.md",
  },
  format: {
    title: "HistoryFormat",
    summary: "Reads and writes one way of storing a conversation",
    intro:
      "A `HistoryFormat` reads the entries of a stored conversation as calls, results and text, and writes back " +
      "the ones that a repair has changed.",
    manual: "reference/formats.md",
  },
  repair: {
    title: "Repair of histories",
    summary: "Mends a history that a model's API would reject",
    intro: "A repair, such as `repairHistory`, takes a list of messages and gives one that the model's API accepts.",
    manual: "reference/repair-rules.md",
  },
  conversation: {
    title: "Conversation functions",
    summary: "Split and index a transcript's entries",
    intro: "These four functions prepare the entries of a Claude Code transcript for display.",
    manual: "reference/ordering.md",
  },
  control: {
    title: "Control protocol",
    summary: "Answers the Claude Code CLI's permission requests",
    intro:
      "The Claude Code CLI asks whether it may use a tool with a `can_use_tool` request on its stdout, and waits " +
      "for the response on its stdin.",
    manual: "reference/bridge.md",
  },
  stream: {
    title: "Stream events",
    summary: "Turns the CLI's output into a host's events",
    intro:
      "The Claude Code CLI streams a message in fragments. An event bridge, such as the one that " +
      "`createEventBridge` makes, turns them into events with the host's tool names.",
    manual: "reference/bridge.md",
  },
  replay: {
    title: "Replay",
    summary: "Turns a host's history into Claude's messages",
    intro: "To continue a conversation that a host has stored, `replayHistory` turns it back into Claude's messages.",
    manual: "reference/bridge.md",
  },
  runner: {
    title: "Sets and real hosts",
    summary: "What plugins declare, how they fit together, and what a real host does",
    intro:
      "These requirements are about what providers declare, about the set of plugins that are loaded together, and " +
      "about a mapping's calls on its real host.",
    manual: "reference/conformance.md",
  },
};
