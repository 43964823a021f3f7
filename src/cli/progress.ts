import { printable, shorten } from "../text/printable";

const QUIET_MS = 300;
const REDRAW_MS = 100;

/** A line on a terminal that shows how much has been read. It appears only once the work has taken a while. */
export class Progress {
  private bytes = 0;
  private nextAt = performance.now() + QUIET_MS;
  private isShown = false;

  /** A function to tell of each chunk that is read for this label. */
  reading(label: string): ((bytes: number) => void) | undefined {
    if (!process.stderr.isTTY) return undefined;
    return (bytes) => {
      this.bytes += bytes;
      if (performance.now() < this.nextAt) return;
      this.nextAt = performance.now() + REDRAW_MS;
      this.isShown = true;
      process.stderr.write(
        `\r\x1b[K${shorten(printable(`${Math.round(this.bytes / 1e6)} MB read: ${label}`), (process.stderr.columns || 80) - 1)}`,
      );
    };
  }

  clear(): void {
    if (this.isShown) process.stderr.write("\r\x1b[K");
    this.isShown = false;
  }
}
