import { readToolPart } from "./opencode/tool-parts";
import { pi } from "./pi/format";

test.each([
  ['Denied by the rule "no-env".', "denied"],
  ['Denied by the policy "mine".', "denied"],
  ["Denied by the server.", "failure"],
])("the error %s is read as %s where a host has no mark for a denial", (error, outcome) => {
  const part = { type: "tool", tool: "read", callID: "a", state: { status: "error", input: {}, error } };
  expect(readToolPart(part, [])[1].outcome).toBe(outcome);
  const message = { role: "toolResult", toolCallId: "a", isError: true, content: [{ type: "text", text: error }] };
  expect(pi.read(message).parts[0].outcome ?? "failure").toBe(outcome);
});
