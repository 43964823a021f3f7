import { styleText } from "node:util";

/** The colours in use. */
export type Colour = "red" | "green" | "yellow" | "dim" | "bold";

/** Whether a stream is a terminal that wants colour. */
export function wantsColour(stream: NodeJS.WriteStream): boolean {
  return Boolean(stream.isTTY) && stream.hasColors();
}

/** The text in colour, if colour is on. */
export function paint(colour: Colour, text: string, on: boolean | undefined): string {
  return on ? styleText(colour, text) : text;
}
