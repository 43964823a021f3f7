import { expectThat } from "../expect";
import { behaviorOf, type Probe } from "./everyday-requests";
import { lawOver, type Law } from "./law";

/** What other hosts call Claude's arguments. */
const OTHER_SPELLINGS = new Map([
  ["file_path", ["path", "filePath"]],
  ["command", ["cmd"]],
]);

/** Each way to rename one part of a request, with that part's right name and its likely wrong ones. */
function renamings(request: Probe) {
  const tool = {
    right: request.tool_name,
    wrong: [request.tool_name.toLowerCase()],
    named: (tool_name: string): Probe => ({ ...request, tool_name }),
  };
  const args = Object.keys(request.input).map((right) => {
    const { [right]: value, ...rest } = request.input;
    const named = (name: string): Probe => ({ ...request, input: { ...rest, [name]: value } });
    return { right, wrong: OTHER_SPELLINGS.get(right) ?? [], named };
  });
  return [tool, ...args];
}

/** Finds a rule in code that waits for a name which Claude never sends. A pack's own warnings name such rules too. */
export function spellingLaw(requests: readonly { request: Probe }[]): Law {
  return lawOver(requests, {
    id: "law/policy/spelling",
    description: "no rule heeds a misspelt tool or argument and passes over the real one",
    requirements: ["POLICY-10"],
    async check({ request }, ask) {
      const real = await behaviorOf(request, ask);
      for (const { right, wrong, named } of renamings(request)) {
        for (const name of wrong) {
          const misspelt = await behaviorOf(named(name), ask);
          if (misspelt === real) continue;
          expectThat(
            (await behaviorOf(named("unheard_of"), ask)) !== real,
            () => `"${name}" gets ${misspelt}, but Claude sends "${right}", which gets ${real}`,
          );
        }
      }
    },
  });
}
