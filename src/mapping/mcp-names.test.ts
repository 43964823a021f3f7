import { mcpNameToClaude, mcpNameToHost } from "./mcp-names";

const naming = { prefix: "mcp__", separator: "__", underscores: true };

test("a server that the host spells with underscores is found among the session's servers", () => {
  expect(mcpNameToHost("mcp__my-srv__echo", naming, ["my-srv"])).toBe("mcp__my_srv__echo");
  expect(mcpNameToClaude("mcp__my_srv__echo", naming, ["my-srv"])).toBe("mcp__my-srv__echo");
});

test.each([[undefined], [["my-srv", "my.srv"]]])("with the servers %j, such a name is not guessed", (servers) => {
  expect(mcpNameToHost("mcp__my-srv__echo", naming, servers)).toBeUndefined();
  expect(mcpNameToClaude("mcp__my_srv__echo", naming, servers)).toBeUndefined();
});
