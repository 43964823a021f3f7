import { printable, shorten } from "../text/printable";

const QUIET_MS = 300;
const REDRAW_MS = 100;
/** Off a terminal a line can't be redrawn, so a log gets a new one, and seldom. */
const LOG_EVERY_MS = 10_000;

let isShown = false;

/** Takes the line off the terminal, so that nothing else is written into it. */
export function clearProgress(): void {
  if (isShown) process.stderr.write("\r\x1b[K");
  isShown = false;
}

/** Tells on stderr how much has been read. It appears only once the work has taken a while. */
export class Progress {
  private bytes = 0;
  private wasDrawn = false;
  private nextAt = performance.now() + (process.stderr.isTTY ? QUIET_MS : LOG_EVERY_MS);

  constructor(private readonly fileCount: number) {}

  /** A function to tell of each chunk that is read of the file with this index. */
  reading(file: string, index: number): ((bytes: number) => void) | undefined {
    const { isTTY } = process.stderr;
    if (!isTTY && this.fileCount === 1) return undefined;
    return (bytes) => {
      this.bytes += bytes;
      const wasCleared = this.wasDrawn && !isShown;
      if (performance.now() < this.nextAt && !wasCleared) return;
      this.nextAt = performance.now() + (isTTY ? REDRAW_MS : LOG_EVERY_MS);
      const count = this.fileCount > 1 ? `file ${index + 1} of ${this.fileCount}, ` : "";
      const line = printable(`${Math.round(this.bytes / 1e6)} MB read: ${count}${file}`);
      isShown = this.wasDrawn = isTTY === true;
      process.stderr.write(
        isTTY ? `\r\x1b[K${shorten(line, (process.stderr.columns || 80) - 1)}` : `toolpact: ${line}\n`,
      );
    };
  }
}
