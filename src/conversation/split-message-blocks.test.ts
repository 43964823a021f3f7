import { reorderToolUseAndHookMessages, splitMessageBlocks } from "../index";

const text = { type: "text", text: "x" };
const entry = { type: "assistant", uuid: "u", message: { content: [text, { type: "tool_use", id: "a" }] } };
const uuids = (entries) => splitMessageBlocks(entries).map(({ uuid }) => uuid);

test("uuids are unique even where a line is written twice, or stands beside its own pieces", () => {
  expect(new Set(uuids([entry, entry, ...splitMessageBlocks([entry])])).size).toBe(6);
});

test("a piece keeps its uuid when earlier entries go", () => {
  expect(uuids([{ ...entry, uuid: "other" }, entry]).slice(2)).toEqual(uuids([entry]));
});

test("reordering splits first", () => {
  const answer = { type: "user", message: { content: [text, { type: "tool_result", tool_use_id: "a" }] } };
  const types = reorderToolUseAndHookMessages([entry, answer]).map(({ message }) => message.content[0].type);
  expect(types).toEqual(["text", "tool_use", "tool_result", "text"]);
});
