import "reflect-metadata";
import {
  definePlugin,
  type MappingContext,
  type Plugin,
  type ToolCall,
  type ToolMapping,
  type Translation,
} from "toolpact";
import { injectable } from "tsyringe";

/** Rules say most of a mapping, and keep the spec's laws for you. */
const rules = definePlugin({
  apiVersion: 1,
  kind: "mapping",
  name: "my-mapping",
  host: "my-host",
  tools: [
    {
      claude: "Bash",
      host: "run",
      args: { command: "script", timeout: { to: "seconds", divide: 1000 } },
      schemas: {
        host: {
          type: "object",
          required: ["script"],
          properties: { script: { type: "string" }, seconds: { type: "integer", minimum: 1 } },
        },
      },
    },
  ],
}).toolMappings![0] as ToolMapping;

/** Put here what rules can't say. A constructor may ask for what it needs with `@inject(TOKEN)`. */
@injectable()
class MyMapping implements ToolMapping {
  readonly host = rules.host;
  readonly tools = rules.tools;

  toHost(call: ToolCall, context?: MappingContext): Translation {
    return rules.toHost(call, context);
  }

  toClaude(call: ToolCall, context?: MappingContext): Translation {
    return rules.toClaude(call, context);
  }
}

export default { apiVersion: 1, name: "my-mapping", toolMappings: [MyMapping] } satisfies Plugin;
