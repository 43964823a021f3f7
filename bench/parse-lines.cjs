// The floor for `pairs`: split the bytes, and parse each line.
const { openSync, readSync } = require("node:fs");

const fd = openSync(process.argv[2], "r");
const buffer = Buffer.allocUnsafe(1 << 20);
for (let held = 0, size; (size = held + readSync(fd, buffer, held, buffer.length - held)) > held;) {
  const chunk = buffer.subarray(0, size);
  let start = 0;
  for (let end; (end = chunk.indexOf(10, start)) >= 0; start = end + 1) JSON.parse(chunk.toString("utf8", start, end));
  held = chunk.copy(buffer, 0, start);
}
