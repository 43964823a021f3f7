import { isUtf8 } from "node:buffer";

// A byte that is no part of a UTF-8 character travels through a repair as this mark and its two hex digits. The mark is
// random, so that no user's text has it.
const MARK = `byte-${Math.random().toString(36).slice(2)}${Math.random().toString(36).slice(2)}:`;
const MAY_BE_CHARACTER = /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|[\x80-\xff]/g;

/** Decodes UTF-8 that is to be changed and written again, and loses none of the bytes that are not UTF-8. */
export function decodeExactly(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  return bytes.toString("latin1").replace(MAY_BE_CHARACTER, (sequence) => {
    const character = Buffer.from(sequence, "latin1");
    return isUtf8(character) ? character.toString() : character.toString("hex").replace(/../g, `${MARK}$&`);
  });
}

/** Encodes what {@link decodeExactly} has decoded. */
export function encodeExactly(text: string): Buffer {
  const [first, ...marked] = text.split(MARK);
  const rest = marked.flatMap((piece) => [Buffer.from(piece.slice(0, 2), "hex"), Buffer.from(piece.slice(2))]);
  return Buffer.concat([Buffer.from(first!), ...rest]);
}
