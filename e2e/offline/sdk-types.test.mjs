// What `withToolpact` gives is each SDK's own option type, with no cast.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { E2E, ROOT, scratch } from "../support/project.mjs";

// Version 6 needs the tools named where a callback's parameter has no type, as the docs say.
const aiSdk = (name, named = "") => `
import { generateText, jsonSchema, stepCountIs, streamText, tool, type LanguageModel } from "${name}";
import { withToolpact } from "toolpact/ai-sdk";

declare const model: LanguageModel;
const tools = { shell: tool({ inputSchema: jsonSchema<{ command: string }>({}), execute: async () => 0 }) };

const result = await generateText${named}(
  withToolpact(
    {
      model,
      tools,
      messages: [{ role: "user", content: [{ type: "text", text: "go" }] }],
      stopWhen: [stepCountIs(3)],
      prepareStep: ({ stepNumber }) => (stepNumber > 1 ? { toolChoice: "none" } : undefined),
      onStepFinish: (step) => void step.text.length,
    },
    { onPair: (pair) => pair.duration_ms },
  ),
);
result.staticToolCalls[0].input.command satisfies string;
// @ts-expect-error The tools keep their types.
result.staticToolCalls[0].input.other;

streamText${named}(withToolpact({ model, tools, prompt: "go", onChunk: ({ chunk }) => void chunk.type }));
await generateText(withToolpact({ model, tools, prompt: "go", stopWhen: stepCountIs(3) }));
const options = withToolpact({ model, tools, messages: [{ role: "user", content: "go" }], activeTools: ["shell"] });
await generateText(options);
streamText(options);
declare const typed: Parameters<typeof streamText>[0];
withToolpact(typed) satisfies typeof typed;
// @ts-expect-error The SDK still needs its model.
await generateText(withToolpact({ prompt: "go" }));
`;

const AGENT_SDK = `
import { query, type Options } from "@anthropic-ai/claude-agent-sdk";
import { withToolpact } from "toolpact/claude-agent-sdk";

query({
  prompt: "go",
  options: withToolpact({
    permissionMode: "default",
    canUseTool: async (name, input) => ({ behavior: "allow", updatedInput: input }),
    hooks: { Stop: [{ hooks: [async (input) => ({ systemMessage: input.cwd })] }] },
  }),
});
const options = withToolpact({ permissionMode: "default", allowedTools: ["Read"], settingSources: [] });
query({ prompt: "go", options });
declare const typed: Options;
withToolpact(typed).hooks satisfies Options["hooks"];
// @ts-expect-error The options keep their types.
query({ prompt: "go", options: withToolpact({ permissionMode: "other" }) });
`;

test("each SDK takes what withToolpact gives", () => {
  const cwd = scratch({
    "six.mts": aiSdk("ai-6", "<typeof tools>"),
    "seven.mts": aiSdk("ai-7"),
    "agent.mts": AGENT_SDK,
    "node_modules/.keep": "",
    "tsconfig.json": {
      compilerOptions: { module: "nodenext", strict: true, skipLibCheck: true, noEmit: true, types: [] },
    },
  });
  symlinkSync(ROOT, join(cwd, "node_modules/toolpact"));
  for (const name of ["ai-6", "ai-7", "@anthropic-ai"])
    symlinkSync(join(E2E, "node_modules", name), join(cwd, "node_modules", name));
  const { status, stdout } = spawnSync(join(ROOT, "node_modules/.bin/tsc"), { cwd, encoding: "utf8" });
  assert.equal(status, 0, stdout);
});
