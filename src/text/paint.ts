/** The codes that switch each colour on and off in a terminal. */
const CODES = { red: [31, 39], green: [32, 39], yellow: [33, 39], dim: [2, 22], bold: [1, 22] } as const;

/** The colours in use. */
export type Colour = keyof typeof CODES;

/** Whether a stream is a terminal that wants colour. */
export function wantsColour(stream: { isTTY?: boolean; hasColors(): boolean }): boolean {
  return Boolean(stream.isTTY) && stream.hasColors();
}

/** The text in colour, if colour is on. */
export function paint(colour: Colour, text: string, on: boolean | undefined): string {
  const [start, end] = CODES[colour];
  return on ? `\x1b[${start}m${text}\x1b[${end}m` : text;
}
