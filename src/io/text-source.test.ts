import { join } from "node:path";
import { scratch } from "../../test/run-cli";
import { TextSource } from "./text-source";

test("gives each line whole across chunks, and notes only those that are not UTF-8", () => {
  const lines = Array.from({ length: 3000 }, (_, index) => Buffer.from("🌱".repeat(index % 97) + "\n"));
  lines[1000] = Buffer.from("🌱".repeat(200_000) + "\n");
  lines[2000] = Buffer.from("caf\xe9\n", "latin1");
  lines.push(Buffer.from("no line ending \xff", "latin1"));
  const source = new TextSource(join(scratch({ file: Buffer.concat(lines) }), "file"));
  const read = Array.from(source.lines(), (line) => [line.number, line.text(), line.bytes.length]);
  expect(read).toEqual(lines.map((bytes, index) => [index + 1, bytes.toString(), bytes.length]));
  expect([...source.linesNotUtf8]).toEqual([2001, 3001].map((number) => [number, lines[number - 1]]));
});
