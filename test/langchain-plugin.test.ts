import { join } from "node:path";
import { checkHistory, convertHistory, repairHistory } from "../src/index";
import { FORMS, langchainBuilder } from "./langchain-builder";
import { describeRepairLaws } from "./repair-laws";
import { ROOT, scratch, toolpact } from "./run-cli";

const PACKAGE = join(ROOT, "plugins/toolpact-langchain");
const plugins = [require(join(PACKAGE, "plugin.js"))];

test("the package conforms", () => {
  expect(toolpact(["conform", PACKAGE]).status).toBe(0);
});

describe.each(Object.entries(FORMS))("the %s form", (_, wrap) => {
  const call = (id) => ({ id, name: "ls", args: {} });
  const history = [
    wrap("human", { content: "Go." }),
    wrap("ai", { content: "", tool_calls: [call("a"), call("b")] }),
    wrap("tool", { content: "one", tool_call_id: "a" }),
  ];

  describeRepairLaws("langchain", langchainBuilder(wrap), { plugins });

  test("a new result has the form of its neighbours", () => {
    const fields = { content: expect.stringContaining("unknown"), tool_call_id: "b", name: "ls", status: "error" };
    expect(repairHistory(history, { plugins }).messages).toEqual([...history, wrap("tool", fields)]);
  });

  test("pairs and timeline read it", () => {
    const cwd = scratch({ "chat.json": history });
    const run = (command) => toolpact([command, "chat.json", "--json", "--plugin", PACKAGE], { cwd }).json;
    expect(run("pairs").map(({ status }) => status)).toEqual(["success", "in_progress"]);
    expect(run("timeline").map(({ label }) => label)).toEqual(["user", "ls", "ls"]);
  });

  test("a call that stands only in a provider's spelling is refused", () => {
    const tool_calls = [{ id: "a", type: "function", function: { name: "ls", arguments: "{}" } }];
    const answer = wrap("ai", { content: "", additional_kwargs: { tool_calls } });
    expect(() => checkHistory([answer, history[2]], { plugins })).toThrow(
      /additional_kwargs.tool_calls\[0\].*spelling/,
    );
  });
});

test.each(["values", "channel_values"])("LangGraph's messages are repaired inside %s", (field) => {
  const messages = [
    FORMS.flat("human", { content: "Go." }),
    FORMS.flat("ai", { content: "", tool_calls: [{ id: "a", name: "ls", args: {} }] }),
  ];
  const state = { [field]: { messages, title: "Beds" }, next: ["tools"] };
  const added = expect.objectContaining({ type: "tool", tool_call_id: "a", status: "error" });
  const repaired = { [field]: { messages: [...messages, added], title: "Beds" }, next: ["tools"] };
  expect(repairHistory(state, { plugins }).body).toEqual(repaired);
  const cwd = scratch({ "state.json": state });
  toolpact(["repair", "state.json", "-o", "out.json", "--plugin", PACKAGE], { cwd });
  expect(require(join(cwd, "out.json"))).toEqual(repaired);
});

test("the plugin's format is a source and a target of convert", () => {
  const image = { type: "image_url", image_url: { url: "data:image/png;base64,AAAA" } };
  const fields = [
    ["human", { content: [{ type: "text", text: "Go." }, image] }],
    ["ai", { content: "Looking.", tool_calls: [{ id: "a", name: "lookup", args: { q: 1 }, type: "tool_call" }] }],
    ["tool", { content: "No such row", tool_call_id: "a", name: "lookup", status: "error" }],
  ];
  const state = { values: { messages: fields.map(([kind, one]) => FORMS.flat(kind, one)) } };
  const { history } = convertHistory(state, { to: "opencode", plugins });
  expect(history.messages[1].parts[1]).toMatchObject({ tool: "lookup", state: { error: "No such row" } });
  const back = convertHistory(history, { to: "langchain", plugins });
  expect(back.history).toEqual(fields.map(([kind, one]) => FORMS.stored(kind, one)));
});
