import { openaiChat } from "../formats/openai-chat";
import { createToolpact, repairHistory, type HistoryFormat } from "../index";

const call = (id: string) => ({ id, type: "function", function: { name: "bash", arguments: "{}" } });

function damagedHistory() {
  return [
    { role: "user", content: "List the files." },
    { role: "assistant", content: null, tool_calls: [call("a")] },
    { role: "user", content: "Try again." },
    { role: "assistant", content: null, tool_calls: [call("b")] },
    { role: "tool", tool_call_id: "b", content: "a.txt" },
  ];
}

function repairWith(members: Partial<HistoryFormat>, messages: unknown[]) {
  const toolpact = createToolpact({
    plugins: [{ apiVersion: 1, name: "own", historyFormats: [{ ...openaiChat, name: "own", ...members }] }],
  });
  return repairHistory(messages, { toolpact, format: "own" });
}

test("the check of a repair reads the new entry, and none again that has only moved", () => {
  const messages = damagedHistory();
  const read = jest.fn(openaiChat.read);
  const repaired = repairWith({ read }, messages);
  const readsOf = (entry: unknown) => read.mock.calls.filter(([given]) => given === entry).length;
  expect(repaired.remaining).toEqual([]);
  expect(repaired.messages.slice(2).map(readsOf)).toEqual([1, 1, 1, 1]);
});

test("the check sees what a faulty format changes in an entry that it is given", () => {
  const write: HistoryFormat["write"] = (writing) => {
    Object.assign(writing.neighbour!, { tool_calls: [call("other")] });
    return openaiChat.write(writing);
  };
  expect(repairWith({ write }, damagedHistory()).remaining).toMatchObject([{ rule: "failed-repair" }]);
});

test("an entry that the caller changes between two repairs is read again", () => {
  const messages = damagedHistory();
  expect(repairHistory(messages).changes).toHaveLength(1);
  messages[3]!.tool_calls!.push(call("c"));
  expect(repairHistory(messages).changes).toHaveLength(2);
});
