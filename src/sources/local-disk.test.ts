import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { LOCAL_DISK, rememberedDisk } from "./local-disk";

let root;

beforeEach(() => {
  root = realpathSync(mkdtempSync(join(tmpdir(), "toolpact-disk-")));
  mkdirSync(join(root, "real"));
  writeFileSync(join(root, "real/file"), "");
});
afterEach(() => rmSync(root, { recursive: true }));

test("a remembered disk follows links, the first time and the second", () => {
  symlinkSync("real", join(root, "link"));
  symlinkSync("link/unmade", join(root, "dangling"));
  const targets = {
    "link/file": "real/file",
    "link/new/file": "real/new/file",
    dangling: "real/unmade",
    "dangling/file": "real/unmade/file",
    "missing/file": "missing/file",
  };
  const disk = rememberedDisk();
  for (const [path, target] of [...Object.entries(targets), ...Object.entries(targets)])
    expect(disk.realPath(join(root, path))).toBe(join(root, target));
});

test("the disk of a live guard sees a link that was made after it looked, and a remembered one does not", () => {
  const path = join(root, "link/file");
  const remembered = rememberedDisk();
  for (const disk of [LOCAL_DISK, remembered]) expect(disk.realPath(path)).toBe(path);
  symlinkSync("real", join(root, "link"));
  expect(LOCAL_DISK.realPath(path)).toBe(join(root, "real/file"));
  expect(remembered.realPath(path)).toBe(path);
});

test("a remembered disk forgets, rather than grow without end", () => {
  const path = join(root, "later");
  const disk = rememberedDisk();
  expect(disk.exists(path)).toBe(false);
  writeFileSync(path, "");
  for (let count = 0; count < 300; count++) disk.exists(join(root, `${count}`.padEnd(4000, "x")));
  expect(disk.exists(path)).toBe(true);
});
