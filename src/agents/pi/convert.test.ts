import { convertHistory } from "../../index";

const header = { type: "session", id: "s", cwd: "/p" };
const line = (message) => ({ type: "message", message });
const said = (role, text) => line({ role, content: [{ type: "text", text }] });
const linked = (entries) =>
  entries.map((entry, at) => ({ ...entry, id: `e${at}`, parentId: at ? `e${at - 1}` : null }));
const wordsOf = (entries) =>
  convertHistory([header, ...entries], { to: "openai-chat" }).history.map(({ content }) => content);

const start = [said("user", "One."), said("assistant", "Gone."), said("user", "Two."), said("assistant", "Kept.")];

test.each([
  [1, [...start, { type: "compaction", summary: "Summary.", firstKeptEntryIndex: 3 }]],
  [3, linked([...start, { type: "compaction", summary: "Summary.", firstKeptEntryId: "e2" }])],
])("in version %i, a compaction's summary comes before what it keeps", (_, entries) => {
  expect(wordsOf(entries)).toEqual(["Summary.", "Two.", "Kept."]);
});

test("a command that the user ran stays, unless it was hidden, and an extension's context is left out", () => {
  const ran = { role: "bashExecution", command: "make", output: "No rule.", exitCode: 2 };
  const context = { type: "custom_message", customType: "plan", content: "Plan first." };
  const words = wordsOf(linked([line(ran), line({ ...ran, excludeFromContext: true }), context]));
  expect(words).toEqual(["I ran: make\nNo rule.\nExit code: 2"]);
});

test("an edit's words take the place of the message's own", () => {
  const edit = { type: "context_edit", targetId: "e1", replacement: { content: "Shorter." } };
  expect(wordsOf(linked([...start, edit]))).toEqual(["One.", "Shorter.", "Two.", "Kept."]);
});
