import { callCodex, codex } from "../support/codex.mjs";
import { scratch } from "../support/project.mjs";
import { serve } from "./serve.mjs";

const BARE_TEXT = {
  type: "object",
  properties: { input: { type: "string" } },
  required: ["input"],
  additionalProperties: false,
};

// Codex gives no error flag. A call went well if its header has the exit code 0, or says that it is still running.
const WENT_WELL = /^(Exit code: 0\n|Chunk ID: .*\n.*\nProcess (exited with code 0\n|running))/;

serve({
  async schemas() {
    const { api } = await codex([], { cwd: scratch() });
    const named = api.requests[0].tools.filter((tool) => tool.name);
    return Object.fromEntries(named.map((tool) => [tool.name, tool.type === "custom" ? BARE_TEXT : tool.parameters]));
  },
  async call(root, call) {
    const { output, ms } = await callCodex(root, call);
    return { isError: !WENT_WELL.test(output), text: output, ms };
  },
});
