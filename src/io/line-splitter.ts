import { MAX_BYTES } from "../json/limits";

/** Splits a stream's chunks on LF bytes, in time linear in their size. A line past the limit is cut there. */
export function lineSplitter(onLine: (line: string) => void): (chunk: Buffer) => void {
  let held: Buffer[] = [];
  let size = 0;
  const hold = (piece: Buffer) => (size += piece.length) <= MAX_BYTES && held.push(piece);
  return (chunk) => {
    let start = 0;
    for (let end = chunk.indexOf(0x0a); end >= 0; end = chunk.indexOf(0x0a, (start = end + 1))) {
      hold(chunk.subarray(start, end));
      const line = Buffer.concat(held).toString();
      [held, size] = [[], 0];
      if (line.trim() !== "") onLine(line);
    }
    hold(chunk.subarray(start));
  };
}
