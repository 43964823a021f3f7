import { execSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { withToolpact } from "../../../dist/adapters/ai-sdk/index.js";
import { loadPolicy } from "../../../dist/index.js";
import { AI_SDKS, approvalOf, runText, scriptedModel, toolCall } from "../scripted-model.mjs";

const sdk = AI_SDKS[7];

export default {
  name: "AI SDK",
  async run({ cwd, policy, steps }) {
    const plugin = await loadPolicy(policy).catch((error) => error);
    if (plugin.name === "InputError") return [];

    const inputSchema = sdk.jsonSchema({ type: "object" });
    const tools = {
      bash: { inputSchema, execute: ({ command }) => execSync(command, { cwd, encoding: "utf8" }) },
      write: { inputSchema, execute: ({ path, content }) => writeFileSync(join(cwd, path), content) },
    };
    const model = scriptedModel(
      steps.map(({ command, write, content }, index) => [
        command
          ? toolCall(`call${index}`, "bash", { command })
          : toolCall(`call${index}`, "write", { path: write, content }),
      ]),
    );
    const pairs = [];
    const setup = { plugins: [plugin], host: "pi", cwd, onPair: (pair) => pairs.push(pair) };
    const messages = [{ role: "user", content: "go" }];
    // The SDK stops at an ask. Nobody is there to say yes, so the app refuses and goes on.
    for (;;) {
      const options = withToolpact({ model, tools, messages, stopWhen: sdk.stepCountIs(10) }, setup);
      const added = await runText(sdk, "generateText", options);
      const refusal = approvalOf(added, false);
      if (!refusal) return pairs;
      messages.push(...added, refusal);
    }
  },
};
