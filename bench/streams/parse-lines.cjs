// The floor for the commands: split the bytes of each file that is named, and parse each line.
const { closeSync, openSync, readSync } = require("node:fs");

const NEWLINE = 10;
const buffer = Buffer.allocUnsafe(1 << 20);

for (const file of process.argv.slice(2)) {
  const fd = openSync(file, "r");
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
  closeSync(fd);
}
