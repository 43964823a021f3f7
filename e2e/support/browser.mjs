import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

/** Starts the Chromium that is on the PATH, with nothing of its own to fetch. */
export function launchChromium() {
  return chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-background-networking", "--disable-component-update"],
  });
}
