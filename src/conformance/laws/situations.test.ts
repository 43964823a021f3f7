import { readFileSync } from "node:fs";
import { join } from "node:path";
import { loadHostFixtures } from "../host/host-fixtures";
import { PACKAGE_FOLDER } from "../spec";
import { SITUATIONS } from "./situations";

test("each situation of a host case can be declared, and the manual names every one", () => {
  const manual = readFileSync(join(PACKAGE_FOLDER, "docs/reference/conformance.md"), "utf8");
  expect(SITUATIONS).toEqual(expect.arrayContaining(loadHostFixtures().flatMap(({ situation }) => situation ?? [])));
  expect(SITUATIONS.filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
});
