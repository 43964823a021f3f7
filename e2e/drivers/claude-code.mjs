import { existsSync } from "node:fs";
import { claude } from "../support/programs.mjs";
import { scratch } from "../support/project.mjs";
import { resultsIn, scriptedApi, textOf, use } from "../support/scripted-api.mjs";
import { serve } from "./serve.mjs";

const TOOLS = "Read,Write,Edit,Bash,Grep,Glob";

serve({
  async schemas() {
    const api = await scriptedApi();
    await claude(api, scratch(), ["--tools", `${TOOLS},WebFetch,WebSearch,Agent,NotebookEdit`]);
    return Object.fromEntries(api.requests[0].tools.map((tool) => [tool.name, tool.input_schema]));
  },
  async call(root, { name, input }) {
    // The CLI changes a file only after it has been read.
    const readFirst =
      /^(Edit|Write)$/.test(name) && existsSync(input.file_path)
        ? [[use("first", "Read", { file_path: input.file_path })]]
        : [];
    const api = await scriptedApi([...readFirst, [use("call", name, input)]]);
    await claude(api, root, ["--tools", TOOLS, "--allowedTools", TOOLS]);
    const result = resultsIn(api.requests.at(-1)).call;
    return { isError: Boolean(result.is_error), text: textOf(result), ms: 0 };
  },
});
