import { compileDialect } from "./dialect-engine";
import { dialectOf } from "./dialect-of";

const pack = (name, recognises) => compileDialect({ apiVersion: 1, kind: "dialect", name, recognises }, name);

test("the last dialect that knows a line has it, pack or code, however many lines came before", () => {
  const code = { name: "code", recognises: (line) => line.id === 1, toEvents: () => [] };
  const dialects = [
    pack("first", [{ type: "a" }, { type: "b" }]),
    code,
    pack("last", { type: "b", id: { not: null } }),
  ];
  const lines = [{ type: "a" }, { type: "a", id: 1 }, { type: "b" }, { type: "b", id: 1 }, { id: 1 }, { type: "c" }];
  const names = () => lines.map((line) => dialectOf(dialects, line)?.name);
  for (let round = 0; round < 200; round++)
    expect(names()).toEqual(["first", "code", "first", "last", "code", undefined]);

  dialects[1] = pack("new", { type: "c" });
  expect(names()).toEqual(["first", "first", "first", "last", undefined, "new"]);
});
