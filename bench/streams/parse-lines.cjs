// The floor for `pairs`: split the bytes, and parse each line.
const { openSync, readSync } = require("node:fs");

const NEWLINE = 10;
const fd = openSync(process.argv[2], "r");
const buffer = Buffer.allocUnsafe(1 << 20);
// The bytes of an unfinished line are held at the start of the buffer, and the next read goes after them.
let held = 0;
for (;;) {
  const count = readSync(fd, buffer, held, buffer.length - held);
  if (count === 0) break;
  const chunk = buffer.subarray(0, held + count);
  let start = 0;
  for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
    JSON.parse(chunk.toString("utf8", start, end));
    start = end + 1;
  }
  held = chunk.copy(buffer, 0, start);
}
