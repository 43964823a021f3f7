import fc from "fast-check";
import { posix, win32 } from "node:path";
import { fromFolder, resolvePosix } from "./file-path";

const RUNS = { seed: 1, numRuns: 2000 };
const paths = fc
  .array(fc.constantFrom("a", "b c", ".", "..", "/", "/", "\\"), { maxLength: 8 })
  .map((all) => all.join(""));
const under = (...roots) => fc.tuple(fc.constantFrom(...roots), paths).map((parts) => parts.join(""));

test("resolvePosix agrees with Node", () => {
  fc.assert(
    fc.property(under("/"), paths, (folder, path) => resolvePosix(folder, path) === posix.resolve(folder, path)),
    RUNS,
  );
});

test.each([
  ["POSIX", posix, under("/", "work", "../")],
  ["Windows", win32, under("C:\\", "d:/", "\\\\server\\share\\", "\\\\?\\C:\\work\\a\\b\\c\\d\\e\\f\\g\\h\\")],
])("fromFolder agrees with Node on %s paths", (_, style, folders) => {
  fc.assert(
    fc.property(folders, paths, (folder, path) => {
      expect(fromFolder(folder, path)).toBe(style.isAbsolute(path) ? path : style.join(folder, path));
    }),
    RUNS,
  );
});
