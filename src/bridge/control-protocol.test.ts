import { handleControlRequest, MCP_PREFIX, TOOL_EXECUTION_DENIED_MESSAGE } from "./index";

const request = (tool_name) => ({
  type: "control_request",
  request_id: "r",
  request: { subtype: "can_use_tool", tool_name, input: {} },
});
const throws = () => {
  throw new Error("closed");
};

test("a built-in tool is denied with the exported message", () => {
  const write = jest.fn();
  handleControlRequest(request("Bash"), { write });
  expect(JSON.parse(write.mock.calls[0][0]).response.response).toEqual({
    behavior: "deny",
    message: TOOL_EXECUTION_DENIED_MESSAGE,
  });
});

test("neither a closed stdin nor a policy that throws allows or throws", () => {
  expect(handleControlRequest(request(`${MCP_PREFIX}a__b`), { write: throws })).toBe(false);
  expect(handleControlRequest(request(`${MCP_PREFIX}a__b`), { write() {} }, { decide: throws })).toBe(false);
});
