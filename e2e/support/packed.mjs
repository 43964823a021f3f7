import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { ROOT, scratch } from "./project.mjs";

export const npm = (cwd, ...args) =>
  execFileSync("npm", [...args, "--no-audit", "--no-fund", "--prefer-offline"], {
    cwd,
    encoding: "utf8",
    stdio: "pipe",
  });

let tarball;

/** The package as `npm pack` makes it from the current build. */
export function packed() {
  if (!tarball) {
    const folder = scratch();
    tarball = join(
      folder,
      npm(ROOT, "pack", "--ignore-scripts", "--pack-destination", folder).trim().split("\n").at(-1),
    );
  }
  return tarball;
}
