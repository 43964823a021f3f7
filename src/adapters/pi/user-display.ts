import type { BridgeNotice } from "../../bridge/index";
import { printable, printableLines } from "../../text/printable";
import type { PiSession } from "./pi-api";

/** Shows things to the user, and not to the model. With no screen, as under `pi -p`, they go to stderr. */
export class UserDisplay {
  private isWaiting = false;

  constructor(private readonly session: PiSession) {}

  tell(message: string, level: "info" | "warning"): void {
    const { hasUI, ui } = this.session;
    if (hasUI && ui) ui.notify(printableLines(message), level);
    else process.stderr.write(`${printableLines(message)}\n`);
  }

  /** A retry also takes the place of pi's "Working", until {@link endWait}. */
  showNotice(notice: BridgeNotice): void {
    const message = `toolpact: ${notice.message}`;
    if (notice.kind !== "retry") return this.tell(message, "warning");
    // pi shows only the latest of several `info` lines in a row, so ten retries take one line.
    this.tell(message, "info");
    this.session.ui?.setWorkingMessage(printable(message));
    this.isWaiting = true;
  }

  endWait(): void {
    if (this.isWaiting) this.session.ui?.setWorkingMessage();
    this.isWaiting = false;
  }
}
