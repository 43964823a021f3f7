// A tool that no mapping names, on each version of the real AI SDK.
import assert from "node:assert/strict";
import { test } from "node:test";
import { withToolpact } from "../../dist/adapters/ai-sdk/index.js";
import { loadPolicy } from "../../dist/index.js";
import { AI_SDKS, approvalOf, runText, scriptedModel, toolCall } from "../support/scripted-model.mjs";

const plugins = [await loadPolicy("guardrails")];

for (const [version, sdk] of Object.entries(AI_SDKS))
  for (const method of ["generateText", "streamText"])
    test(`ai ${version}, ${method}: runCommand runs a forbidden command only after a yes`, async () => {
      const ran = [];
      const execute = ({ command }) => `call ${ran.push(command)}`;
      const tools = { runCommand: { inputSchema: sdk.jsonSchema({ type: "object" }), execute } };
      const calls = ["git status", "git reset --hard"].map((command, at) =>
        toolCall(`c${at}`, "runCommand", { command }),
      );
      const options = { model: scriptedModel([calls]), tools, stopWhen: sdk.stepCountIs(5) };
      const send = (messages) => runText(sdk, method, withToolpact({ ...options, messages }, { plugins }));

      const user = { role: "user", content: "go" };
      const added = await send([user]);
      assert.deepEqual(ran, ["git status"]);
      await send([user, ...added, approvalOf(added, true)]);
      assert.deepEqual(ran, ["git status", "git reset --hard"]);
    });
