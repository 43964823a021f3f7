import type { BridgeNotice } from "../../bridge/bridge-event";
import { printable } from "../../text/printable";
import type { PiSession } from "./pi-api";

/** Shows the bridge's notices in pi, or on stderr where pi has no screen. */
export class NoticeDisplay {
  private isWaiting = false;

  constructor(private readonly session: PiSession) {}

  show(notice: BridgeNotice): void {
    const { hasUI, ui } = this.session;
    const message = printable(`Claude Code: ${notice.message}`);
    if (!hasUI || !ui) return console.error(message);
    // pi shows only the latest of several `info` lines in a row, so ten retries take one line.
    ui.notify(message, notice.kind === "retry" ? "info" : "warning");
    if (notice.kind !== "retry") return;
    ui.setWorkingMessage(message);
    this.isWaiting = true;
  }

  /** Puts pi's own "Working" back. */
  endWait(): void {
    if (this.isWaiting) this.session.ui?.setWorkingMessage();
    this.isWaiting = false;
  }
}
