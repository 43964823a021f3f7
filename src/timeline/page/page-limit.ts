import { isRecord } from "../../json/record";
import { InputError } from "../../text/input-error";
import { isImage } from "../fields";

/** The largest page, in MB. docs/guides/see-a-session.md gives the times that Chromium takes around it. */
const MAX_MB = 100;
const MAX_BYTES = MAX_MB * 1024 * 1024;

/** The least that one input, result or message takes on the page beside its text. */
const LEAST_BYTES = 30;

/** Says that a page would be too large to open. */
export class PageTooLarge extends InputError {
  constructor(title: string) {
    super(
      title,
      `the page would be larger than the limit of ${MAX_MB} MB, past which a browser is slow to open it.\n` +
        "List the calls with `toolpact pairs FILE`, give fewer files, or make a page of the last 20 MB of JSON lines:\n" +
        "  tail -c 20000000 FILE | tail -n +2 | toolpact timeline - --html OUT",
    );
  }
}

/** Keeps a page within the limit. */
export class PageLimit {
  private leastBytes = 0;

  constructor(private readonly title: string) {}

  /** Counts content as it is read, so that a large file is refused long before its end. */
  countContent(content: unknown): void {
    if (content === undefined) return;
    this.leastBytes += LEAST_BYTES + textLength(content);
    if (this.leastBytes > MAX_BYTES) throw new PageTooLarge(this.title);
  }

  /** All of a page's bytes. Nothing can be written before the whole is known to fit. */
  wholePage(pieces: Iterable<string>): Buffer[] {
    let size = 0;
    return Array.from(pieces, (piece) => {
      const bytes = Buffer.from(piece);
      size += bytes.length;
      if (size > MAX_BYTES) throw new PageTooLarge(this.title);
      return bytes;
    });
  }
}

/** The length of a value's strings, but for those of images, which a page does not show. */
function textLength(value: unknown): number {
  if (typeof value === "string") return value.length;
  if (Array.isArray(value)) return value.reduce((sum: number, item) => sum + textLength(item), 0);
  return isRecord(value) && !isImage(value) ? textLength(Object.values(value)) : 0;
}
