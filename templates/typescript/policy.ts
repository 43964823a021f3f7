import "reflect-metadata";
import type { ControlPolicy, Decision, Plugin, ToolRequest } from "toolpact";
import { injectable } from "tsyringe";

/** Asks before a call reaches the web. A constructor may ask for what it needs with `@inject(TOKEN)`. */
@injectable()
class MyPolicy implements ControlPolicy {
  readonly examples = [
    {
      description: "a fetch is asked about",
      op: "decide",
      input: { request: { tool_name: "WebFetch", input: { url: "https://example.com", prompt: "Summarise." } } },
      schema: { type: "object", required: ["behavior"], properties: { behavior: { const: "ask" } } },
    },
  ];

  decide({ tool_name }: ToolRequest): Decision | undefined {
    if (tool_name === "WebFetch" || tool_name === "WebSearch")
      return { behavior: "ask", message: "This uses the web." };
    // No opinion leaves the call to the other policies.
    return undefined;
  }
}

export default { apiVersion: 1, name: "my-policy", controlPolicies: [MyPolicy] } satisfies Plugin;
