import type { PiSession } from "./pi-api";

/** Shows a message to the user, and not to the model. With no screen, as under `pi -p`, it goes to stderr. */
export function tellUser({ hasUI, ui }: PiSession, message: string, level: "info" | "warning"): void {
  if (hasUI && ui) ui.notify(message, level);
  else process.stderr.write(`${message}\n`);
}
