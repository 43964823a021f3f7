import { messageStream } from "./message-stream";

test("a late reader finds each event's block as it was, though the call has since become text", async () => {
  async function* events() {
    const call = { id: "a", name: "Edit", input: {}, result: { content: "Refused.", isError: true } };
    yield { type: "toolcall_start", contentIndex: 0, id: "a", name: "edit" };
    yield { type: "toolcall_settled", contentIndex: 0, call };
    yield { type: "error", reason: "aborted", message: "The turn was aborted." };
  }
  const stream = messageStream({ id: "sonnet", api: "toolpact", provider: "toolpact" }, events());
  await stream.result();

  const seen = [];
  for await (const { type, partial, contentIndex } of stream) seen.push([type, partial?.content[contentIndex]?.type]);
  expect(seen).toEqual([
    ["start", undefined],
    ["toolcall_start", "toolCall"],
    ["text_end", "text"],
    ["error", undefined],
  ]);
});
